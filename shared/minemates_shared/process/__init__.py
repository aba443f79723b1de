"""Starting and stopping processes, which the window and the server do alike."""
