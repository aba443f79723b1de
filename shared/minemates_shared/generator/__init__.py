"""From a seed or a board code to the mines. A released version's boards never change."""
