"""`python -m flipper`, for when the scripts folder is not on the PATH."""

from flipper.cli import main

if __name__ == "__main__":
    main()
