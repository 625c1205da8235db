"""Models as Hugging Face repositories: configs, cards, weights and the Hub."""
