"""Takes other programs' binary replays apart with ms-toollib, which may abort, in a child process."""
