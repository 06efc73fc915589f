"""Fits the two networks of Gin Rummy's strategy, by playing very many deals.

The library would need hours for that, so the deal and the strategy are written again here for
numba. A card is a bit: sixteen to a suit, with the ace lowest.
"""
