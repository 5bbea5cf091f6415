FREE_SHIPPING_FROM = 5000
SHIPPING = {"DE": 490, "FR": 690}


def shipping_cost(subtotal: int, *, country: str, express: bool) -> int:
    # The carrier bills every other country at one flat rate.
    cost = SHIPPING.get(country, 1290)
    if express:
        return cost * 2
    if subtotal >= FREE_SHIPPING_FROM:
        return 0
    return cost
