from dataclasses import dataclass, field

from pricing import shipping_cost


@dataclass
class Item:
    name: str
    cents: int
    quantity: int = 1


@dataclass
class Cart:
    country: str
    items: list[Item] = field(default_factory=list)
    express: bool = False

    def subtotal(self) -> int:
        return sum(item.cents * item.quantity for item in self.items)

    def total(self) -> int:
        subtotal = self.subtotal()
        shipping = shipping_cost(
            subtotal,
            country=self.country,
            express=self.express,
        )
        return subtotal + shipping
