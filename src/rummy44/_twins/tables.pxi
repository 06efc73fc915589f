# Changing a table.


cdef tuple with_one_more(tuple items, last):
    cdef tuple longer = PyTuple_New(len(items) + 1)
    for at in range(len(items) + 1):
        item = items[at] if at < len(items) else last
        Py_INCREF(item)
        PyTuple_SET_ITEM(longer, at, item)
    return longer


cdef bint move(table, cards, Py_ssize_t here, Py_ssize_t there) except -1:
    """Move one card out of a handful, if that is what is asked. False if nothing has changed."""
    if type(table) is not Table or here < 0 or there < 0 or type(cards) is not Card:
        return False
    log = get(table, LOG)
    if log is not None and (not isinstance(log, Trail) or setup_at(table).watchers[there] is not None):
        return False
    cdef list zones = get(table, ZONES)
    held, bit = zones[here], get(cards, BIT)
    cdef uint64_t[2] halves
    cdef uint64_t index = get(cards, INDEX)
    if index < 128 and split(held, halves):
        if not holds(halves, index) or here == there:
            return False
        halves[index // 64] ^= <uint64_t>1 << index % 64
        rest = joined(halves)
    elif type(held) is not int or exceeds(held, FIRST_LAYER) or not held & bit or here == there:
        return False
    else:
        rest = held ^ bit
    others = zones[there]
    if type(others) is int and others & bit:
        return False
    zones[there] = with_one_more(others, cards) if type(others) is tuple else others | bit
    zones[here] = rest
    if log is not None:
        log.append(((cards,), here, there, False, None))
    return True


def Table_lay(self, cards, destination):
    return lay(self, cards, destination)


cdef Py_ssize_t lay(table, cards, destination) except -1:
    cdef Py_ssize_t there = place_of(table, destination) if type(table) is Table else -1
    if there >= 0 and move(table, cards, get(table, PLAYER), there):
        return size_of(zone_at(table, there))
    return python["Table.lay"](table, cards, destination)


def Table_draw(self, source, destination, count=1, *, shown=False):
    return draw(self, source, destination, count, shown)


cdef draw(table, source, destination, count, shown):
    cdef uint64_t[2] halves
    cdef list zones
    cdef Py_ssize_t here, there
    if is_unwatched(table) and type(count) is int and setup_at(table).is_plain:
        here, there, zones = place_of(table, source), place_of(table, destination), get(table, ZONES)
        if 0 <= here != there >= 0:
            pile, held = zones[here], zones[there]
            if type(pile) is tuple and 0 <= count <= len(pile):
                cards = (<tuple>pile)[:count]
                if type(held) is tuple:
                    held += cards
                elif split(held, halves) and gather(cards, halves):
                    held = joined(halves)
                else:
                    for card in <tuple>cards:
                        held |= get(card, BIT) if type(card) is Card else card._bit
                zones[here], zones[there] = (<tuple>pile)[count:], held
                return cards
    return python["Table.draw"](table, source, destination, count, shown=shown)


def Table_move_all(self, source, destination, *, shown=False):
    cdef list zones
    cdef Py_ssize_t here, there
    if is_unwatched(self) and setup_at(self).is_plain:
        here, there, zones = place_of(self, source), place_of(self, destination), get(self, ZONES)
        if 0 <= here != there >= 0:
            if type(zones[here]) is int and type(zones[there]) is int:
                zones[there], zones[here] = zones[there] | zones[here], 0
                return
    python["Table.move_all"](self, source, destination, shown=shown)


def Table_move(self, cards, source, destination, *, shown=False):
    if is_unwatched(self) and type(cards) is Card:
        here, there = place_of(self, source), place_of(self, destination)
        if move(self, cards, here, there):
            return
        if 0 <= here != there >= 0 and type(pile := zone_at(self, here)) is tuple:
            held = zone_at(self, there)
            if pile and pile[-1] is cards and type(held) is int and not held & get(cards, BIT):
                zones = get(self, ZONES)
                zones[here], zones[there] = pile[:-1], held | get(cards, BIT)
                return
    python["Table.move"](self, cards, source, destination, shown=shown)


def Table_pass_turn(self, to=None):
    if type(self) is not Table:
        return python["Table.pass_turn"](self, to)
    pass_turn(self, to)


cdef pass_turn(table, to):
    cdef Py_ssize_t players = setup_at(table).players
    put(table, PLAYER, (<Py_ssize_t>get(table, PLAYER) + 1) % players if to is None else to % players)
    put(table, TURNS, get(table, TURNS) + 1)  # The solver's count is no plain int.


def Table_show(self, zone, cards=None, *, to=None):
    if to is None and type(cards) is Card and is_unwatched(self) and (at := place_of(self, zone)) >= 0:
        if type(held := zone_at(self, at)) is int and held & get(cards, BIT) and setup_at(self).is_plain:
            return
    python["Table.show"](self, zone, cards, to=to)


def Table_announce(self, code, template=None, /, **details):
    if not is_unheard(self):
        python["Table.announce"](self, code, template, **details)


def Table_note(self, **facts):
    note(self, facts)


cdef note(table, dict changes):
    cdef Facts layout = setup_at(table).layout_of(facts := get(table, DEAL)) if type(table) is Table else None
    if layout is not None and layout.count:
        new = layout.copy(facts)
        for name, value in changes.items():
            if (at := layout.offsets.get(name)) is None:
                break
            put(new, at, value)
        else:
            put(table, DEAL, new)
            return
    python["Table.note"](table, **changes)
