"""The chronicle's ways of telling what happens week after week."""

# Each week's three events.
NEWS = (
    ("Word came from {city}: {what}.", "Then from {city}: {what}.", "And from {city}: {what}."),
    ("“{What},” said the wire from {city}.", "{city} sent “{what}”.", "The line from {city} carried only “{what}”."),
    ("The first pin went into {city} ({what}).", "The second was for {city} ({what}).", "{city} had one too ({what})."),
    ("{city} rang before dawn: {what}.", "By noon it was {city}: {what}.", "At dusk, {city}: {what}."),
    ("The night log had “{what}” against {city}.", "Under that was {city}: “{what}”.", "Last, {city}: “{what}”."),
)
FIT = (
    "{names} came back from the ward.",
    "The doctors let {names} go.",
    "{names} reported for duty, stitches and all.",
    "There was no keeping {names} in bed any longer.",
)
FLEW = (
    "{team} flew to {city}. {briefing}",
    "It was dark when {team} set down in {city}. {briefing}",
    "The order for {city} went to {team}. {briefing}",
    "{team} had the length of the flight to read about {city}. {briefing}",
    "A transport put {team} down outside {city}. {briefing}",
)
ARRIVED = (
    "{team} went quietly to {city}. {briefing}",
    "Meanwhile {team} came into {city} on false papers. {briefing}",
    "{city} was a job for {team}. {briefing}",
    "{team} took a room in {city}, and began to ask questions. {briefing}",
    "Nobody in {city} was told to expect {team}. {briefing}",
)
BEGAN = (
    "The squad made for {place}. {look}",
    "They began with {place}. {look}",
    "They went into {place} one at a time. {look}",
    "First came {place}. {look}",
    "The way in was by {place}. {look}",
)
ENTERED = (
    "They pushed on to {place}. {look}",
    "The way led through {place}. {look}",
    "Next was {place}. {look}",
    "Ahead lay {place}. {look}",
    "Nobody spoke in {place}. {look}",
)
REACHED = (
    "At last they came to {place}. {look}",
    "That left {place}. {look}",
    "And there was {place}. {look}",
    "It all led to {place}. {look}",
    "Beyond was {place}, and nothing further. {look}",
)
MET = (
    "At {place} they met their first {alien}. {look}",
    "None of them had ever seen {an_alien}. {look}",
    "What was waiting would later be called {an_alien}. {look}",
)
MET_AGAIN = ("This time they knew {an_alien} when they saw one.", "{an_alien} had got to {place} first.")
FELLED = (
    "{name} brought one down at {place}.",
    "{name} fired, and kept firing, and it dropped.",
    "One came too close to {name}, and did not get away.",
    "It took {name} the whole magazine, but one fell.",
    "{name} held steady, and {place} went quiet.",
    "{name} got one, and stood looking at it.",
)
HIT = (
    "{name} was hit{at}, and had to be carried out.",
    "{name} went down{at}, still breathing.",
    "{name} left on a stretcher.",
    "Something caught {name} in the side{at}.",
    "They dragged {name} clear by the collar.",
    "It was a while before anyone saw that {name} was bleeding.",
)
BROKE = ("{name} could take no more.", "{name} sat down, and would not go on.", "{name} turned and walked away.")
LEARNED = (
    "{name} worked it out. {answer}",
    "It was {name} who saw it. {answer}",
    "{name} put the pieces together. {answer}",
    "Then {name} understood. {answer}",
    "{name} had been watching closely. {answer}",
)
FOUND = (
    "{name} came away with {it}. {look}",
    "{it} went into {name}’s pack. {look}",
    "That was how {name} came by {it}. {look}",
    "{name} picked up what they came to call {it}. {look}",
)
USED = ("{name} used {it}, and {then}.", "Out came {it}, in {name}’s hand, and {then}.", "{name} tried {it}: {then}.")
USED_AGAIN = ("{name} reached for {it} again.", "{it} had not lost its knack.", "Once more they were glad of {it}.")
FINISHED = (
    "It was {name} who finished the job.",
    "{name} did what they had come to do.",
    "The last of it fell to {name}.",
    "{name} saw it through.",
)
FOUGHT_TOGETHER = (
    "After that night, {pair} looked out for each other.",
    "{pair} sat together on the flight home.",
    "From then on, {pair} were seldom seen apart.",
)
WORKED_TOGETHER = ("{pair} came back friends.", "{pair} had a joke now that nobody else got.", "{pair} kept in touch.")
WORSE = (
    "Nobody came to {city}, and it got worse.",
    "{city} went on calling, and there was nobody to send.",
    "They had left {city} to itself, and the news from there was bad.",
    "In {city} they waited for help all week.",
)
HELD = (
    "No help reached {city}, and by luck it held.",
    "{city} was on its own, and somehow got by.",
    "Whatever had been at {city} moved on.",
    "For now, {city} was spared.",
)
# A lead, by its successes.
FOLLOWED = (
    ("{name} tried to {aim}. {found}", "{name} set out to {aim}. {found}", "{name} meant to {aim}. {found}"),
    (
        "{name} took a risk to {aim}. {found}",
        "{name} was seen going to {aim}. {found}",
        "{name} had to show a real name to {aim}. {found}",
        "There was no quiet way to {aim}, but {name} did it. {found}",
        "It cost {name} a favour to {aim}. {found}",
    ),
    (
        "{name} went to {aim}. {found}",
        "Someone had to {aim}, and {name} did. {found}",
        "{name} found a way to {aim}. {found}",
        "It took {name} the afternoon to {aim}. {found}",
        "The next thing was to {aim}, which {name} saw to. {found}",
        "It was {name}’s idea to {aim}. {found}",
    ),
    (
        "{name} knew just how to {aim}. {found}",
        "Nobody but {name} would have thought to {aim}. {found}",
        "{name} needed only minutes to {aim}. {found}",
        "To {aim} was no trouble for {name}. {found}",
    ),
)
AT_HOME = ("At home: {ties}", "Fought for {ties}", "Waiting for news: {ties}", "Left behind {ties}")
