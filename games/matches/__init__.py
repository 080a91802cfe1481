"""What can be done with a match. Every way in, task and dashboard action calls these."""
