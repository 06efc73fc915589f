"""The fourteen games. Each is a :class:`~rummy44.Rules` class whose fields are its options."""

from rummy44 import Rules
from rummy44.games._classic_rummy import ClassicRummy, ClassicRummyDeal
from rummy44.games._coronado import Coronado, CoronadoDeal
from rummy44.games._despised_nines import DespisedNines
from rummy44.games._doolittle import Doolittle
from rummy44.games._foozle import Foozle, FoozleDeal
from rummy44.games._jaimy import Jaimy
from rummy44.games._moosehead import Moosehead, MooseheadDeal
from rummy44.games._number import Number, NumberDeal
from rummy44.games._parquet import Parquet
from rummy44.games._poisse import Poisse
from rummy44.games._quatro import Quatro
from rummy44.games._rummy44 import Rummy44
from rummy44.games._sachem import Sachem
from rummy44.games._ups_and_downs import UpsAndDowns, UpsAndDownsDeal

__all__ = [
    "GAMES",
    "ClassicRummy",
    "ClassicRummyDeal",
    "Coronado",
    "CoronadoDeal",
    "DespisedNines",
    "Doolittle",
    "Foozle",
    "FoozleDeal",
    "Jaimy",
    "Moosehead",
    "MooseheadDeal",
    "Number",
    "NumberDeal",
    "Parquet",
    "Poisse",
    "Quatro",
    "Rummy44",
    "Sachem",
    "UpsAndDowns",
    "UpsAndDownsDeal",
]

GAMES: tuple[type[Rules], ...] = (
    Rummy44,
    Parquet,
    ClassicRummy,
    Coronado,
    Foozle,
    Jaimy,
    Sachem,
    Doolittle,
    DespisedNines,
    Poisse,
    Quatro,
    Moosehead,
    UpsAndDowns,
    Number,
)
"""Every built-in game."""
