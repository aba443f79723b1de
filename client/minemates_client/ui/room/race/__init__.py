"""How a race stands, for the pages that show one."""
