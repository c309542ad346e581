"""Simulates the tutorial's card payments, and writes its files into the current folder.

No card, merchant or person is real. docs/tutorial.md says what each file holds.
"""

import csv
import gzip
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from random import Random

START, LIVE, END = datetime(2026, 1, 1), datetime(2026, 4, 1), datetime(2026, 6, 18)
DAY = timedelta(days=1)
SCAMS_START = datetime(2026, 4, 4)
ABROAD = ["FR", "ES", "NL", "US", "IT", "PL"]
HEADER = "transaction_id,created_at,card_id,merchant,mcc,channel,country,device_id,amount"
TREES = ["Alder", "Birch", "Cedar", "Elm", "Hazel", "Larch", "Maple", "Oak", "Rowan", "Willow"]

random = Random(2026)


@dataclass(frozen=True)
class Shop:
    name: str
    mcc: int
    is_online: bool
    usual_amount: float


@dataclass(frozen=True)
class Card:
    token: str
    device: str
    habits: list[Shop]


@dataclass(frozen=True)
class Payment:
    time: datetime
    card: Card
    shop: Shop
    country: str
    device: str
    amount: float
    is_fraud: bool


def shops(kind: str, mcc: int, is_online: bool, usual_amount: float, count: int) -> list[Shop]:
    names = random.sample(TREES, count)
    return [Shop(f"{name} {kind}", mcc, is_online, usual_amount) for name in names]


EVERYDAY = [
    *shops("Market", 5411, False, 28, 8),
    *shops("Cafe", 5814, False, 8, 8),
    *shops("Fuel", 5541, False, 45, 5),
    *shops("Books", 5942, True, 18, 4),
    *shops("Fashion", 5651, True, 50, 6),
]
COSTLY = [*shops("Electronics", 5732, True, 160, 4), *shops("Travel", 4722, True, 220, 3)]
VOUCHERS = shops("Vouchers", 5947, True, 40, 2)


def token(prefix: str) -> str:
    return f"{prefix}_{random.getrandbits(24):06x}"


def daytime(first: datetime, last: datetime) -> datetime:
    day = first + random.randrange((last - first).days) * DAY
    return day + timedelta(seconds=int(random.gauss(14, 4) % 24 * 3600))


def pay(
    time: datetime, card: Card, shop: Shop, country: str, device: str, is_fraud: bool
) -> Payment:
    amount = shop.usual_amount * random.lognormvariate(0.3 * is_fraud, 0.6)
    return Payment(time, card, shop, country, device if shop.is_online else "", amount, is_fraud)


def everyday_life(card: Card) -> Iterator[Payment]:
    """Mostly the same shops, with a holiday, and now and then a large purchase or a new device."""
    holiday, destination = daytime(START, END), random.choice(ABROAD)
    for _ in range(random.randint(12, 45)):
        time = daytime(START, END)
        shop = random.choice(card.habits if random.random() < 0.8 else EVERYDAY + COSTLY + VOUCHERS)
        country = destination if holiday < time < holiday + 9 * DAY else "GB"
        device = card.device if random.random() < 0.92 else token("dev")
        yield pay(time, card, shop, country, device, False)


def stolen_details(card: Card) -> Iterator[Payment]:
    """A thief shops online from a device of their own, at any hour."""
    time = daytime(START, END) + timedelta(hours=random.randrange(24))
    country, device = random.choice(["GB"] * 6 + ABROAD), token("dev")
    for _ in range(random.randint(1, 4)):
        shop = random.choice(COSTLY * 2 + [shop for shop in EVERYDAY if shop.is_online])
        yield pay(time, card, shop, country, device, True)
        time += timedelta(seconds=random.randint(120, 4 * 3600))


def false_claim(card: Card) -> Iterator[Payment]:
    """The holder disputes a payment of their own. Nothing sets it apart."""
    yield pay(daytime(START, END), card, random.choice(card.habits), "GB", card.device, True)


def voucher_scam(card: Card) -> Iterator[Payment]:
    """The holder is talked into buying vouchers. This begins after the first model is trained."""
    time = daytime(SCAMS_START, END)
    for _ in range(random.randint(1, 2)):
        yield pay(time, card, random.choice(VOUCHERS), "GB", card.device, True)
        time += timedelta(seconds=random.randint(6 * 3600, 30 * 3600))


def write(name: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    with (gzip.open if name.endswith(".gz") else open)(name, "wt", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows([header, *rows])


def main() -> None:
    cards = [Card(token("card"), token("dev"), random.sample(EVERYDAY, 6)) for _ in range(560)]
    made = [payment for card in cards for payment in everyday_life(card)]
    for fraud, victims in (stolen_details, 150), (false_claim, 25), (voucher_scam, 70):
        made += [payment for card in random.sample(cards, victims) for payment in fraud(card)]
    made = sorted((one for one in made if one.time < END), key=lambda one: one.time)
    payments = {f"T{number}": one for number, one in enumerate(made, 100001)}

    def export(name: str, first: datetime, last: datetime) -> None:
        rows = (
            (
                *(id, one.time, one.card.token, one.shop.name, one.shop.mcc),
                *("online" if one.shop.is_online else "store", one.country, one.device),
                f"{one.amount:.2f}",
            )
            for id, one in payments.items()
            if first <= one.time < last
        )
        write(name, HEADER.split(","), rows)

    export("history.csv.gz", START, LIVE)
    export("first_day.csv", LIVE, LIVE + DAY)
    export("later_days.csv.gz", LIVE + DAY, END)

    reports = sorted(
        (one.time + (1 + random.lognormvariate(1.3, 0.6)) * DAY, id)
        for id, one in payments.items()
        if one.is_fraud
    )
    for name, first, last in ("chargebacks.csv", START, LIVE), ("later_chargebacks.csv", LIVE, END):
        rows = ((id, time.date()) for time, id in reports if first <= time < last)
        write(name, ["transaction_id", "chargeback_date"], rows)

    verdicts = (
        (id, "fraud" if one.is_fraud else "authentic")
        for id, one in payments.items()
        if LIVE <= one.time < LIVE + DAY and (one.is_fraud or one.shop in COSTLY)
    )
    write("verdicts.csv", ["transaction_id", "verdict"], verdicts)


if __name__ == "__main__":
    main()
