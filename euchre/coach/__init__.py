"""Teaching: hints, reviews, reasons and drills, all from what the computer players reckon."""
