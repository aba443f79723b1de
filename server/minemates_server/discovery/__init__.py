"""How others learn of this server's rooms."""
