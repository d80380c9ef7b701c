"""Reads the TypeScript that `protocol.d.ts` uses, as JSON Schema. Any other is an error."""

import re

PLAIN = ("string", "number", "boolean", "null", "object")


class _Reader:
    def __init__(self, text):
        code = re.sub(r"//.*?$|/\*.*?\*/", "", text, flags=re.DOTALL | re.MULTILINE)
        self.tokens = re.findall(r'"[^"]*"|\w+|\S', code)

    def take(self, *expected):
        token = self.tokens.pop(0)
        assert not expected or token in expected, f"can't read {token} {self.tokens[:8]}"
        return token

    def skip(self, token):
        return self.tokens[:1] == [token] and self.take()

    def declaration(self):
        keyword, name = self.take("type", "interface"), self.take()
        if keyword == "type":
            self.take("=")
        shape = self.union()
        self.skip(";")
        return name, shape

    def union(self):
        self.skip("|")
        return self.joined("|", "anyOf", lambda: self.joined("&", "allOf", self.array))

    def joined(self, sign, keyword, read):
        parts = [read()]
        while self.skip(sign):
            parts.append(read())
        return {keyword: parts} if parts[1:] else parts[0]

    def array(self):
        shape = self.single()
        while self.skip("["):
            self.take("]")
            shape = {"type": "array", "items": shape}
        return shape

    def single(self):
        token = self.take()
        if token == "{":
            return self.fields()
        if token == "(":
            return self.until(")")
        if token == "Partial":
            self.take("<")
            return {"partial": self.until(">")}
        if token == "Record":
            for expected in ("<", "string", ","):
                self.take(expected)
            return {"type": "object", "additionalProperties": self.until(">")}
        if token.startswith('"'):
            return {"type": "string", "const": token.strip('"')}
        return {"type": token} if token in PLAIN else {"$ref": token}

    def until(self, end):
        shape = self.union()
        self.take(end)
        return shape

    def fields(self):
        properties = {}
        while not self.skip("}"):
            name, optional = self.take().strip('"'), self.skip("?")
            self.take(":")
            properties[name] = self.union() | {"optional": bool(optional)}
            self.skip(";")
        return {"type": "object", "properties": properties}


def declarations(text):
    """Each type by name. Beyond JSON Schema, there are `partial` and a field's `optional`."""
    reader, found = _Reader(text), {}
    while reader.tokens:
        name, shape = reader.declaration()
        found[name] = shape
    return found
