"""The command line."""

import click

from gdlab.errors import GdlabError


@click.group()
def main() -> None:
    """Learn, set and grade linear regression by gradient descent."""


@main.command()
@click.option("--lessons")
def build(lessons: str | None) -> None:
    """Regenerate notebooks/ and the practice key from solutions/."""
    from gdlab.authoring import build, source
    from gdlab.course import choose_lessons

    names = source.lesson_names()
    try:
        for path in build.build(choose_lessons(lessons, names) if lessons else names):
            click.echo(f"Wrote {path}")
    except GdlabError as error:
        raise click.ClickException(str(error)) from None
