"""Computer players. Each sees a `SeatView` and nothing else."""
