"""The table of Oh Hell."""

from rummy44 import Message
from rummy44.display import Scene
from rummy44.engine import STOCK
from rummy44.families import AuctionDeal
from rummy44.games._oh_hell.rules import total_bid


def layout(scene: Scene[AuctionDeal]) -> None:
    deal = scene.deal
    scene.omit(STOCK)
    tricks = len(deal.tricks) + scene.seats[scene.position.player].hand_size
    total = Message("oh_hell.total", "{bid} bid for {count:trick|tricks}")
    scene.notices.append(total.with_details(bid=total_bid(deal), count=tricks))
