"""Russian texts: their reading grade, features and subject, and profilers of one's own."""

from lexdash.russian.abstractness import Ratings, bundled_ratings, load_ratings, read_ratings
from lexdash.russian.analysis import Result, Settings, analyse, profile
from lexdash.russian.features import FEATURES
from lexdash.russian.furniture import Aside
from lexdash.russian.layout import lay_out
from lexdash.russian.model import Model
from lexdash.russian.model_file import load_model, read_model, save_model, to_json
from lexdash.russian.paper import published_model
from lexdash.russian.reading import tag_sentence
from lexdash.russian.training import Plan, Training, train

__all__ = [
    "FEATURES",
    "Aside",
    "Model",
    "Plan",
    "Ratings",
    "Result",
    "Settings",
    "Training",
    "analyse",
    "bundled_ratings",
    "lay_out",
    "load_model",
    "load_ratings",
    "profile",
    "published_model",
    "read_model",
    "read_ratings",
    "save_model",
    "tag_sentence",
    "to_json",
    "train",
]
