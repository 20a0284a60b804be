"""Which look each problem has."""

from collections.abc import Callable
from typing import Any

from gaviz.core.problem import Problem
from gaviz.problems.bits import OneMax, Trap, XSquared
from gaviz.problems.features import Features
from gaviz.problems.knapsack import Knapsack, Truck
from gaviz.problems.landscapes import Landscape
from gaviz.problems.paint_shop import PaintShop
from gaviz.problems.phrase import Phrase
from gaviz.problems.production import Production
from gaviz.problems.queens import Queens
from gaviz.problems.regression import Linear
from gaviz.problems.tour import Tour
from gaviz.problems.tuning import Tuning
from gaviz.story.looks.base import Look
from gaviz.story.looks.bits import OneMaxLook, TrapLook, XSquaredLook
from gaviz.story.looks.coefficients import CoefficientsLook
from gaviz.story.looks.features import FeaturesLook
from gaviz.story.looks.knapsack import KnapsackLook
from gaviz.story.looks.landscape import LandscapeLook
from gaviz.story.looks.paint_shop import PaintShopLook
from gaviz.story.looks.phrase import PhraseLook
from gaviz.story.looks.production import ProductionLook
from gaviz.story.looks.queens import QueensLook
from gaviz.story.looks.regression import LineLook
from gaviz.story.looks.tour import TourLook
from gaviz.story.looks.truck import TruckLook
from gaviz.story.looks.tuning import TuningLook

_LOOKS: dict[type, Callable[[Any], Look]] = {
    Knapsack: KnapsackLook,
    Truck: TruckLook,
    XSquared: XSquaredLook,
    OneMax: OneMaxLook,
    Trap: TrapLook,
    Phrase: PhraseLook,
    Production: ProductionLook,
    Queens: QueensLook,
    Tour: TourLook,
    PaintShop: PaintShopLook,
    Landscape: LandscapeLook,
    Linear: lambda problem: (LineLook if len(problem.inputs) == 1 else CoefficientsLook)(problem),
    Features: FeaturesLook,
    Tuning: TuningLook,
}


def look_of(problem: Problem) -> Look:
    return next((_LOOKS[kind] for kind in type(problem).__mro__ if kind in _LOOKS), Look)(problem)
