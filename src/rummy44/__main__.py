"""``python -m rummy44`` is the ``rummy44`` command."""

from rummy44._cli import main

if __name__ == "__main__":
    raise SystemExit(main())
