"""`python -m bot`, for hosts that run a checkout without installing it."""

from bot.cli.main import main

if __name__ == "__main__":
    raise SystemExit(main())
