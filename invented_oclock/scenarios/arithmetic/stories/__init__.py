"""Every story, by family. Stored proofs count wordings by position, so add new ones at the end."""

from invented_oclock.scenarios.arithmetic.stories import (
    basic_arithmetic,
    inventory_tracking,
    logic,
    rate_and_time,
    relational_reasoning,
    resource_allocation,
    scheduling,
    sequential_steps,
)

DOMAINS = {
    "basic_arithmetic": basic_arithmetic.STORIES,
    "inventory_tracking": inventory_tracking.STORIES,
    "rate_and_time": rate_and_time.STORIES,
    "resource_allocation": resource_allocation.STORIES,
    "sequential_steps": sequential_steps.STORIES,
    "relational_reasoning": relational_reasoning.STORIES,
}
PREMISE_FAMILIES = {
    "scheduling": scheduling.STORIES,
    "arithmetic": tuple(story for stories in DOMAINS.values() for story in stories),
    "logic": logic.STORIES,
}
STORIES = {story.name: story for stories in PREMISE_FAMILIES.values() for story in stories}
