"""Sites: what is prepared in them, and exploring them."""
