"""No statement sends a table with a row for each transaction through one partition."""

import re

import pytest

pytestmark = pytest.mark.spark_only

PER_TRANSACTION = re.compile(
    r"FileScan parquet \S+\.(given|transactions\w*|history_of_training|tuning_rows|\w*scores)\["
)
REDUCING = re.compile(r"\w*(Aggregate|Limit|TakeOrdered)")


def funnels(session):
    """The statements so far whose plans move such a table, unreduced, into a single partition."""
    session.sparkContext._jsc.sc().listenerBus().waitUntilEmpty()  # Plans are recorded late.
    store = session._jsparkSession.sharedState().statusStore()
    executions = store.executionsList()
    found = []
    for index in range(executions.size()):
        execution = executions.apply(index)
        if "SinglePartition" not in execution.physicalPlanDescription():
            continue
        number = execution.executionId()
        graph = store.planGraph(number).makeDotFile(store.executionMetrics(number))
        nodes = dict(re.findall(r'(\d+) \[id=.* tooltip="(.*)"\]', graph))
        edges = re.findall(r"^ *(\d+)->(\d+)", graph, re.MULTILINE)
        waiting = [node for node in nodes if nodes[node].startswith("Exchange SinglePartition")]
        while waiting:
            node = waiting.pop()
            if PER_TRANSACTION.match(nodes[node]):
                found.append(execution.physicalPlanDescription()[:3000])
            elif not REDUCING.match(nodes[node]):
                waiting += [child for child, parent in edges if parent == node]
    return found


def test_no_plan_funnels_the_transactions(all_detectors):
    session = all_detectors.engine.session
    assert session._jsparkSession.sharedState().statusStore().executionsCount() > 200
    assert funnels(session) == []

    all_detectors.query("select row_number() over (order by amount) as n from transactions")
    assert len(funnels(session)) == 1


def test_only_small_results_reach_the_driver(all_detectors):
    assert 0 < all_detectors.most_rows_collected < len(all_detectors.rows) / 10
