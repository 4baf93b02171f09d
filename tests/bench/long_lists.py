"""Made-up lists of any length."""

# A form's name: the list that it is pasted under, and its line of a given number.
FORMS = {
    "groups": ("groups", lambda n: f"Group {n} (Fair): Skill {n}, Art {n}, Sword"),
    "skills": ("skills", lambda n: f"Skill {n} (Guild {n // 20}): What the skill is good for"),
    "gifts": ("gifts", lambda n: f"Gift {n} (2): What the Gift is good for"),
    "faults": ("faults", lambda n: f"Fault {n} (1+): What the Fault costs"),
    "attributes": ("attributes", lambda n: f"Attribute {n}: What it measures"),
    "ranks": ("ranks", lambda n: f"Rank {n} (Good): Who holds it"),
    "bloods": ("bloods", lambda n: f"Blood {n} (Poor): Mind Shields 0, Scrying -1"),
    "scores": ("scores", lambda n: f"Action {n} (physical): 1 per 2 hours"),
    "weapons": ("weapons", lambda n: f"Blade {n} (Sword, +1, reach 2): What it looks like"),
    "armour": ("armour", lambda n: f"Coat {n} (Good, stops 1): What it is made of"),
    "an outline": ("groups", lambda n: f"  Skill {n}" if n % 500 else f"Guild {n} Skills"),
    "a spreadsheet": (
        "skills",
        lambda n: f'Skill {n},Outdoor,"Slow, but sure"' if n else "Skill,Group,Notes",
    ),
    "a book": (
        "gifts",
        lambda n: (f"Gift {n} (2): What it is good for, and", "when.", "", "These are rare.", f"{n}")[n % 5],
    ),
}


def long_list(form: str, lines: int) -> str:
    return "\n".join(map(FORMS[form][1], range(lines)))
