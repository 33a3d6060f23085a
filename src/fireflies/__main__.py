"""`python -m fireflies` is the `fireflies` program."""

from fireflies.cli import main

if __name__ == "__main__":
    main()
