"""Team Play, from chapter fifteen of Fallen Cities."""
