"""The rules, one to a file, each with its offers, its decisions, its events and their lines.

Every line but a bargain's is public: the journal sits beside the board and is read aloud, so secrets stay
in the dossier.
"""
