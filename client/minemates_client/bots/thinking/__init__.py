"""How a bot chooses its moves."""
