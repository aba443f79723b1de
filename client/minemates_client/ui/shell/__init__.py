"""What screens are given: ways to navigate, dialogs and toasts, the player's profile, and sounds."""
