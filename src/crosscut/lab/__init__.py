"""The lab: exact odds, best play and playtests, on the rules that run the table."""
