"""python -m flipper_evaluate calibration: the error rates in docs/results.md."""

import click


@click.command()
@click.option("--studies", type=click.IntRange(1), default=1000, show_default=True)
def calibration(studies: int) -> None:
    """How often the study's tests flag simulated models."""
    from flipper_evaluate import measure_gaps  # noqa: F401 (names the extra, if it is missing)
    from flipper_evaluate._statistics.calibration import Simulation

    for spread, gap in ((0, 0), (0.1, 0), (0.3, 0), (0.1, 0.3)):
        simulation = Simulation(spread=spread, gap=gap)
        click.echo(
            f"spread {spread}, gap {gap}: {simulation.share_flagged(studies):.1%} of gaps, "
            f"{simulation.share_flagged(studies, change=True):.1%} of changes"
        )
    careless = Simulation(spread=0.3).share_flagged(studies, grouped=False)
    click.echo(f"spread 0.3, gap 0, resampling stories alone: {careless:.1%} of gaps")
