"""The one door for writes: the lock, rights, the ledger of sheets and the event log."""
