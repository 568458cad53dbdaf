"""Who takes part: players, teams, the roll call and byes."""
