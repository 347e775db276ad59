"""What keeps a running bot responsive and observable."""
