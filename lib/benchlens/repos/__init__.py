"""Reading repositories: copies, history, static analysis and checks."""
