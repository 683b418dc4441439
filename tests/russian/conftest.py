import pytest


@pytest.fixture(scope="session")
def grade_2(samples):
    """The three model-written textbook passages, by subject."""
    names = {"science": "Окружающий мир", "maths": "Математика", "philology": "Русский язык"}
    folder = samples / "russian" / "grade_2"
    return {subject: (folder / f"{name}.txt").read_text("utf-8") for subject, name in names.items()}
