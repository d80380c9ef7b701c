"""Daily and live races, their standings, and the reserve of proven deals."""
