"""What a release promises of a table's journal, whatever its wording."""

from crosscut.engine.events import ERASED


def shape(table, words):
    """For each commit, its lines: who sees each, which of `words` it quotes, and how it marks an earlier one."""
    commits = [[] for _ in range(table.length)]
    for entry in table.journal.entries:
        line = entry.line
        told = f"all but {sorted(line.unless)}" if line.only is None else f"only {sorted(line.only)}"
        if line.quote in words:
            told += f", quoting {entry.author}: {line.quote}"
        if entry.replaces is not None:
            told += f", marking entry {entry.replaces}" + " undone" * entry.undone + " edited" * entry.edited
            told += " where its text was erased" * (entry.edited and ERASED in line.text)
        commits[entry.seq].append(told)
    return commits
