"""Ways to hide that a MIPS program was copied. Every copy also loses its comments and layout.

A disguise takes a list of Lines and a random.Random, and returns a new list. Each keeps the behaviour of a
program that follows the calling convention and does not depend on where its data lie.
"""
import re
from typing import NamedTuple

NAMES = ("zero at v0 v1 a0 a1 a2 a3 t0 t1 t2 t3 t4 t5 t6 t7 s0 s1 s2 s3 s4 s5 s6 s7 t8 t9 k0 k1 gp sp fp ra").split()
TEMPORARY, SAVED = [f"$t{n}" for n in range(10)], [f"$s{n}" for n in range(8)]
TOKEN = re.compile(r"""#.*|"(?:[^"\\]|\\.)*"|'(?:\\.|[^'])'|[^\s,#:"']+|:""")
WORD = re.compile(r'"(?:[^"\\]|\\.)*"|\'(?:\\.|[^\'])\'|[$%]?[\w.]+')
OPPOSITES = {"beq": "bne", "blt": "bge", "bgt": "ble", "beqz": "bnez", "bltz": "bgez", "bgtz": "blez"}
OPPOSITES.update({b: a for a, b in OPPOSITES.items()})
MIRRORED = {"beq": "beq", "bne": "bne", "blt": "bgt", "bgt": "blt", "ble": "bge", "bge": "ble"}
PURE = set("li la move add addu addi addiu sub subu subi and andi or ori xor xori sll srl sra slt slti".split())
LOADS, STORES = {"lw", "lb", "lbu", "lh"}, {"sw", "sb", "sh"}


class Line(NamedTuple):
    """A label, whose `op` is ":", or a statement."""
    op: str
    args: tuple
    section: str = "text"  # or "data", or "macro" within a definition


def code(text):
    return parse(text.replace(";", "\n"))


def parse(source):
    lines, section, in_macro = [], "text", False
    source = re.sub(r"\$(\d+)\b", lambda found: "$" + NAMES[int(found[1]) % 32], source)
    for text in source.splitlines():
        tokens = [token for token in TOKEN.findall(text) if token[0] != "#"]
        while tokens[1:2] == [":"] and not tokens[0][0].isdigit():
            lines.append(Line(":", (tokens[0],), "macro" if in_macro else section))
            tokens = tokens[2:]
        if not tokens:
            continue
        in_macro |= tokens[0] == ".macro"
        if tokens[0] in (".data", ".text") and not in_macro:
            section = tokens[0][1:]
        args = re.sub(r"\0\(", "(", "\0".join(tokens[1:])).split("\0") if tokens[1:] else []
        lines.append(Line(tokens[0], tuple(args), "macro" if in_macro else section))
        in_macro &= tokens[0] != ".end_macro"
    return lines


def render(lines):
    return "".join(f"{line.args[0]}:\n" if line.op == ":" else f"\t{line.op} {', '.join(line.args)}\n"
                   for line in lines)


def is_instruction(line):
    return line.section == "text" and line.op[0].isalpha()


def is_simple(line):
    return line.section == "text" and line.op in PURE | LOADS | STORES and len(line.args) > 1


def registers(*args):
    return set(re.findall(r"\$\w+", " ".join(args)))


def number(text):
    return int(text, 0) if re.fullmatch(r"-?(0|[1-9]\d*|0x[0-9a-fA-F]+)", text) else None


def replace_words(lines, table):
    def replace(text):
        return WORD.sub(lambda found: table.get(found[0], found[0]), text)
    return [Line(replace(line.op), tuple(map(replace, line.args)), line.section) for line in lines]


def fresh(random):
    return f"L{random.getrandbits(40):x}"


def unused_registers(lines):
    used = registers(*(arg for line in lines for arg in (line.op, *line.args)))
    return [name for name in TEMPORARY + SAVED + ["$v1", "$a3", "$k0", "$k1"] if name not in used] or ["$zero"]


def rewrite(lines, random, chance, rule):
    """Replaces some instructions with the code that `rule` gives, if it gives any."""
    result = []
    for line in lines:
        new = is_instruction(line) and random.random() < chance and rule(line)
        result += code(new) if new else [line]
    return result


def text_of(line):
    return render([line])


def split_before(lines, starts):
    parts = [[]]
    for index, line in enumerate(lines):
        if starts(index, line):
            parts.append([])
        parts[-1].append(line)
    return parts


def split_sections(lines):
    """The definitions and data, and then the code."""
    def is_code(line):
        return line.section == "text" and line.op[0] != "."
    rest = [line for line in lines if not is_code(line) and (line.op != ".text" or line.section == "macro")]
    return rest + code(".text"), [line for line in lines if is_code(line)]


def split_functions(body):
    """The code before the first label that is called, and then that from each such label."""
    called = {line.args[0] for line in body if line.op == "jal"}
    return split_before(body, lambda _, line: line.op == ":" and line.args[0] in called)


def rename(lines, random):
    names = [line.args[0] for line in lines if line.op in (":", ".eqv") and line.args]
    mnemonics = {line.op for line in lines} | {"main"}
    return replace_words(lines, {name: fresh(random) for name in names if name not in mnemonics})


def permute_registers(lines, random):
    pool = TEMPORARY + SAVED
    return replace_words(lines, dict(zip(pool, random.sample(pool, len(pool)))))


def equivalent_instructions(lines, random):
    def rule(line):
        op, (a, b, c) = line.op, (line.args + ("", "", ""))[:3]
        value, choices = number(line.args[-1]) if line.args else None, []
        if op == "move":
            choices = [f"add {a} {b} $zero", f"or {a} $zero {b}", f"addi {a} {b} 0", f"sll {a} {b} 0"]
        elif op == "li" and value is not None and 0 <= value < 32768:
            choices = [f"addi {a} $zero {b}", f"ori {a} $zero {value:#x}"] + [f"xor {a} {a} {a}"] * (value == 0)
        elif op in ("addi", "addiu") and c and value is not None and abs(value) < 32768:
            choices = [f"li {a} {c}"] if b == "$zero" else [f"subi {a} {b} {-value}", f"addiu {a} {b} {c}"]
        elif op in ("add", "addu", "and", "or", "mul") and c.startswith("$"):
            choices = [f"{op} {a} {c} {b}"] + [f"mult {b} {c}; mflo {a}"] * (op == "mul")
        elif op == "sll" and value is not None and value < 15:
            choices = [f"mul {a} {b} {1 << value}"]
        elif op == "mul" and value in (2, 4, 8, 16, 32, 64, 128):
            choices = [f"sll {a} {b} {value.bit_length() - 1}"]
        elif op in ("beqz", "bnez", "bltz", "bgez", "bgtz", "blez"):
            choices = [f"{op[:3]} {a} $zero {b}"]
        elif op in MIRRORED and b.startswith("$"):
            choices = [f"{MIRRORED[op]} {b} {a} {c}"]
        elif op in ("j", "b"):
            choices = [f"b {a}", f"j {a}", f"beq $zero $zero {a}"]
        elif op in LOADS and re.fullmatch(r"[A-Za-z_]\w*", b) and not c:
            choices = [f"la {a} {b}; {op} {a} 0({a})"]
        return choices and random.choice(choices)
    return rewrite(lines, random, 0.8, rule)


def reorder_data(lines, random):
    items = [line for line in lines if line.section == "data" and line.op not in (".data", ".eqv", ".globl")]
    first, *groups = split_before(items, lambda index, line: line.op == ":" and items[index - 1].op != ":")
    random.shuffle(groups)
    rest = [line for line in lines if line.section != "data" or line.op in (".eqv", ".globl")]
    aligned = [line for group in [first] + groups for line in [Line(".align", ("2",), "data")] + group]
    return rest + parse(".data") + aligned


def dead_instructions(lines, random):
    spare = unused_registers(lines)

    def rule(line):
        to, source, value = random.choice(spare), random.choice(TEMPORARY + SAVED), random.randrange(1, 99)
        junk = [f"li {to} {value}", f"addiu {to} {to} {value}", f"move {to} {source}", f"xor {to} {to} {source}",
                f"sll {to} {source} 2", f"addi {source} {source} 0"]
        return random.choice(junk) + "\n" + text_of(line)
    return rewrite(lines, random, 0.3, rule)


def swap_neighbours(lines, random):
    def writes(line):
        return set() if line.op in STORES else registers(line.args[0])
    lines, index = list(lines), 0
    while index + 1 < len(lines):
        a, b = lines[index:index + 2]
        if (is_simple(a) and is_simple(b) and not writes(a) & registers(*b.args) and not writes(b) & registers(*a.args)
                and not ({a.op, b.op} & STORES and {a.op, b.op} <= LOADS | STORES) and random.random() < 0.7):
            lines[index:index + 2] = b, a
            index += 1
        index += 1
    return lines


def invert_branches(lines, random):
    def rule(line):
        skip = fresh(random)
        return line.op in OPPOSITES and (
            f"{OPPOSITES[line.op]} {' '.join(line.args[:-1])} {skip}\n j {line.args[-1]}\n {skip}:")
    return rewrite(lines, random, 0.7, rule)


def reorder_blocks(lines, random):
    """Cuts the code at every label, which also reorders the functions, and joins it with jumps."""
    rest, body = split_sections(lines)
    end = code(f"{fresh(random)}:")
    blocks = split_before(body, lambda _, line: line.op == ":")
    blocks = [block + code(f"j {after[0].args[0]}") for block, after in zip(blocks, blocks[1:] + [end])]
    return rest + blocks[0] + sum(random.sample(blocks[1:], len(blocks) - 1), []) + end + code("nop")


def registers_by_function(lines, random):
    rest, body = split_sections(lines)
    for function in split_functions(body):
        rest += replace_words(function, dict(zip(TEMPORARY + SAVED, random.sample(TEMPORARY, 10)
                                                 + random.sample(SAVED, 8))))
    return rest


def extract_runs(lines, random, extract):
    """Replaces some runs of simple instructions with the first of what `extract` makes of them and a name.
    Returns the new lines, and the seconds."""
    result, extracted, index = [], [], 0
    while index < len(lines):
        run = lines[index:index + random.randrange(2, 6)]
        if all(is_simple(line) and not registers(*line.args) & {"$sp", "$ra"} for line in run) \
                and random.random() < 0.5:
            use, definition = extract(fresh(random), render(run))
            result, extracted, index = result + parse(use), extracted + parse(definition), index + len(run)
        else:
            result.append(lines[index])
            index += 1
    return result, extracted


def outline(lines, random):
    rest, body = split_sections(lines)
    body, routines = extract_runs(body, random, lambda name, run: (
        f"addi $sp $sp -4\n sw $ra 0($sp)\n jal {name}\n lw $ra 0($sp)\n addi $sp $sp 4", f"{name}:\n{run} jr $ra"))
    end = fresh(random)
    return rest + body + code(f"j {end}") + routines + code(f"{end}: nop")


def into_macros(lines, random):
    rest, body = split_sections(lines)
    body, macros = extract_runs(body, random, lambda name, run: (name, f".macro {name}\n{run}.end_macro"))
    return rest + macros + body


def inline(lines, random):
    """Copies into its callers each function that calls nothing and whose labels are its own."""
    rest, body = split_sections(lines)
    leaves = {}
    for function in split_functions(body)[1:]:
        labels = {line.args[0] for line in function if line.op == ":"}
        jumps = {line.args[-1] for line in function if line.op in OPPOSITES or line.op in ("j", "b", "jal")}
        if function[-1].op == "jr" and jumps <= labels and all(line.op != "jal" for line in function):
            leaves[function[0].args[0]] = function, labels

    def rule(line):
        if line.op != "jal" or line.args[0] not in leaves:
            return None
        (function, labels), end = leaves[line.args[0]], fresh(random)
        copy = replace_words(function, {label: fresh(random) for label in sorted(labels)})
        return render([Line("j", (end,)) if each.op == "jr" else each for each in copy]) + f"{end}:"
    return rest + rewrite(body, random, 0.6, rule)


def change_stack_slots(lines, random):
    """Doubles every frame, and every offset in one."""
    def rule(line):
        if line.op in PURE and line.args[:2] == ("$sp", "$sp") and number(line.args[-1]):
            return f"{line.op} $sp $sp {2 * number(line.args[-1])}"
        return "($sp)" in text_of(line) and re.sub(r"(-?\d+)\(\$sp", lambda found: f"{2 * int(found[1])}($sp",
                                                   text_of(line))
    return rewrite(lines, random, 1, rule)


def spill(lines, random):
    def rule(line):
        return is_simple(line) and line.args[0] in TEMPORARY + SAVED and (
            f"{text_of(line)} addi $sp $sp -4; sw {line.args[0]} 0($sp); li {line.args[0]} 0;"
            f"lw {line.args[0]} 0($sp); addi $sp $sp 4")
    return rewrite(lines, random, 0.2, rule)


def split_constants(lines, random):
    def rule(line):
        value, part = number(line.args[-1]) if line.args else None, random.randrange(1, 50)
        if value is None or abs(value) > 1 << 30 or (line.op, len(line.args)) not in (("li", 2), ("addi", 3)):
            return None
        return f"{line.op} {' '.join(line.args[:-1])} {value - part}; addi {line.args[0]} {line.args[0]} {part}"
    return rewrite(lines, random, 0.5, rule)


def change_strings(lines, random):
    return [line._replace(args=(f'"{fresh(random)} {fresh(random)}"',)) if line.op == ".asciiz" else line
            for line in lines]


def nops(lines, random):
    return rewrite(lines, random, 0.3, lambda line: "nop\n" + text_of(line))


def live_junk(lines, random):
    """Adds code that stores to memory and branches, so that it cannot be dropped as dead."""
    spare, sink = unused_registers(lines)[-1], fresh(random)

    def rule(line):
        skip, source = fresh(random), random.choice(TEMPORARY + SAVED)
        junk = [f"xori {spare} {source} {random.randrange(999)}; sw {spare} {sink}",
                f"lw {spare} {sink}; addiu {spare} {spare} {random.randrange(99)}; sw {spare} {sink}",
                f"bltz {spare} {skip}; sw {source} {sink}; {skip}:"]
        return random.choice(junk) + "\n" + text_of(line)
    return rewrite(lines, random, 0.1, rule) + code(f".data; {sink}: .word 0")


def syntax_error(lines, random):
    index = random.choice([index for index, line in enumerate(lines) if is_instruction(line)])
    return lines[:index] + [lines[index]._replace(op=lines[index].op + "xx")] + lines[index + 1:]


LIGHT = [rename, permute_registers, equivalent_instructions, reorder_data]
HEAVY = LIGHT + [dead_instructions, swap_neighbours, invert_branches]
FURTHER = [inline, registers_by_function, outline, into_macros, change_stack_slots, spill, split_constants,
           change_strings, nops, live_junk, reorder_blocks]


def disguise(source, disguises, random):
    lines = parse(source)
    for each in disguises:
        lines = each(lines, random)
    return render(lines)


def paste(source, host, size, random):
    """The host's program, and after it a heavily disguised copy of `size` instructions in a row, or of all."""
    rest, body = split_sections(replace_words(parse(source), {"main": fresh(random)}))
    places = [index for index, line in enumerate(body) if is_instruction(line)]
    if size and size < len(places):
        first = random.randrange(len(places) - size)
        inside = range(places[first], places[first + size])
        outside = [line for index, line in enumerate(body) if line.op == ":" and index not in inside]
        body = body[inside.start:inside.stop] + outside
    copy = rest + code(f"{fresh(random)}:") + body + code("jr $ra")
    return host + "\n.text\n" + disguise(render(copy), HEAVY, random)
