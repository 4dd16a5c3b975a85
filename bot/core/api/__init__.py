"""Every request to Discord: its share of the rate limits, its deadline, its body and its errors."""
