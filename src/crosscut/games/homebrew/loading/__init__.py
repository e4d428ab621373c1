"""From a file's keys to rules that can be played, or to its mistakes. `rulemaking` is the way in."""
