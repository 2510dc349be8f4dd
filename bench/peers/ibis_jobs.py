"""Ibis beside Penstock: `compile` prints a ten-step plan's median milliseconds; `spend FOLDER` runs the example."""
import statistics
import sys
from datetime import date
from time import perf_counter

import ibis
from ibis import _


def ten_steps(orders, customers):
    kept = orders.filter(_.status != "void").mutate(net=_.amount * 0.8).mutate(big=_.net > 100).drop("status")
    totals = kept.left_join(customers, "customer_id").aggregate(by="country", n=_.count(), total=_.net.sum())
    return ibis.to_sql(totals.filter(_.n > 5).order_by(ibis.desc("total")).limit(10), dialect="postgres")


if sys.argv[1] == "compile":
    tables = [ibis.table(dict(id="int64", customer_id="int64", status="string", amount="float64"), name="orders"),
              ibis.table(dict(customer_id="int64", country="string"), name="customers")]
    times = []
    while len(times) < 201:
        began = perf_counter()
        ten_steps(*tables)
        times.append(perf_counter() - began)
    print(1000 * statistics.median(times))
else:
    orders, customers = (ibis.read_csv(f"{sys.argv[2]}/{name}.csv") for name in ("orders", "customers"))
    spend = (orders.filter(_.placed_on >= date(2024, 1, 1), _.status != "void")
             .left_join(customers.select("customer_id", "country"), "customer_id")
             .aggregate(by="country", orders=_.count(), total=_.amount.sum()))
    print(spend.order_by(ibis.desc("total")).limit(10).execute().to_csv(index=False))
