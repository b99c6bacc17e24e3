"""How alike two stories are: profiles, signals, their blend, and the search for neighbours."""
