"""The pane in which a combatant takes its turn."""
