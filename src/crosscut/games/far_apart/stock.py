"""Lines that suit any setting. Each is keyed as a pack's stock is, without the role."""

# They say what changed and nothing of how, so they contradict nothing that anyone has said.
PLAIN = {
    "health.scenes": "What puts {name}’s health at risk?",
    "health.gains": "{name} was the stronger for it.",
    "health.losses": "It told on {name}’s health.",
    "health.ends": "{name}’s body could take no more.",
    "sanity.scenes": "What is more than {name} can bear?",
    "sanity.gains": "{name} was the steadier for it.",
    "sanity.losses": "It shook {name} badly.",
    "sanity.ends": "{name}’s mind could take no more.",
    "friends.scenes": "What comes between {name} and {friend}?",
    "friends.gains": "{name} was less alone for it.",
    "friends.losses": "It cost {name} a friend.",
    "friends.ends": "It left {name} with nobody.",
    "closer": "{partner} was dearer to {name} than before.",
    "colder": "{partner} seemed further from {name} than before.",
    "unchanged": "{name} wanted for nothing more.",
    "held": "{name} came through it.",
    "reunited": "{name} found {partner} again.",
    "alone": "{name} went on without {partner}.",
    "lost": "{name} was not forgotten.",
}
# The commonest of those, and the other ways in which a chronicle puts them.
PLAINLY = {
    kind: (PLAIN[kind], *others)
    for kind, others in {
        "health.gains": (
            "Some colour came back into {name}’s face.",
            "{name} slept well, for once.",
            "It did {name} good.",
        ),
        "health.losses": ("{name} was never quite well after that.", "It wore {name} down.", "{name} grew thinner."),
        "sanity.gains": ("{name} could think again.", "For a while {name} was not afraid.", "It eased {name}’s mind."),
        "sanity.losses": (
            "{name} could not put it out of mind.",
            "It came back to {name} at night.",
            "Something in {name} gave a little.",
        ),
        "friends.gains": ("{name} had someone to talk to now.", "It made {name} a friend."),
        "friends.losses": ("{name} was lonelier after that.", "There was one fewer for {name} to turn to."),
        "closer": ("{name} missed {partner} more than ever.", "{partner} felt very near to {name} then."),
        "colder": ("{name} found it harder to picture {partner}.", "{name} left {partner}’s letter unanswered."),
    }.items()
}

# A setting's own lines are about everyday fortunes, which the shock is not.
GRIEF = {
    "health.gains": (
        "{name} ate what was put there, and slept, because {partner} would have insisted.",
        "{name} worked until there was no strength left for thinking, and the body hardened to it.",
        "The fever that came with the news burned for three days, and left {name} alive.",
    ),
    "health.losses": (
        "After the news of {partner}, {name} could see no reason for meals.",
        "{name} walked all that night with no coat, and could not say where.",
        "With nobody to be careful for, {name} stopped being careful.",
    ),
    "health.ends": (
        "{name} had been keeping alive for {partner}, and now left off.",
        "It was a small illness, and {name} did not trouble to fight it.",
    ),
    "sanity.gains": (
        "{name} said {partner}’s name aloud, in the past tense, and the world stayed where it was.",
        "{name} wept at last, for hours, and afterwards could think.",
        "{name} wrote {partner} one more letter, and knew that it was the last.",
    ),
    "sanity.losses": (
        "{name} went on writing to {partner}, and grew angry that no answer came.",
        "{name} reckoned up what {their} own hands had been doing at that hour, over and over.",
        "{name} was sure that there had been a mistake, and explained it to everyone.",
    ),
    "sanity.ends": (
        "{name} went to wherever {partner} still was, and nobody could call {them} back.",
        "{name} read the news through once more, folded it small, and never spoke again.",
    ),
    "friends.gains": (
        "{friend} had lost someone too, and sat with {name}, and asked nothing.",
        "{name} had hardly known {friend}, who came every evening until the worst was past.",
        "It was {friend} who asked what {partner} had been like, and let {name} tell it all.",
    ),
    "friends.losses": (
        "{friend} said that it was perhaps for the best, and {name} never forgave it.",
        "{friend} knocked every day for a month, and {name} did not answer.",
        "{name} could not bear {friend}, who still had letters coming.",
    ),
    "friends.ends": (
        "{name} drove off {friend}, who was the last to try, and was not seen again.",
        "{friend} came once more, and found that {name} had gone without a word.",
    ),
}
