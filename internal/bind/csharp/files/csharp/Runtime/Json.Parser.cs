#nullable enable
using System;
using System.Collections.Generic;
using System.Globalization;
using System.Text;
using System.Text.RegularExpressions;

namespace Tickhall
{
    public sealed partial class Json
    {
        /// <summary>Reads JSON text.</summary>
        /// <exception cref="FormatException">It is not JSON.</exception>
        public static Json Parse(string text)
        {
            var parser = new Parser(text);
            Json value = parser.Value(0);
            parser.Expect(Parser.End);
            return value;
        }

        sealed class Parser
        {
            public const char End = '\0';
            // It keeps the recursion off the end of the stack.
            const int MaxDepth = 500;
            static readonly Regex Literal = new Regex(@"\G(true|false|null|-?(0|[1-9][0-9]*)(\.[0-9]+)?([eE][-+]?[0-9]+)?)");

            readonly string text;
            int at;

            public Parser(string text) => this.text = text;

            public Json Value(int depth)
            {
                if (depth > MaxDepth)
                {
                    throw Mistake($"no more than {MaxDepth} levels");
                }
                switch (Peek())
                {
                    case '{':
                        var members = new Dictionary<string, Json>();
                        Sequence('}', () => Member(members, depth));
                        return new Json(members);
                    case '[':
                        var items = new List<Json>();
                        Sequence(']', () => items.Add(Value(depth + 1)));
                        return new Json(items);
                    case '"':
                        return Of(Text());
                }
                Match literal = Literal.Match(text, at);
                if (!literal.Success)
                {
                    throw Mistake("a value");
                }
                at += literal.Length;
                return literal.Value == "null" ? Null : new Json(literal.Value);
            }

            public void Expect(char wanted)
            {
                if (Peek() != wanted)
                {
                    throw Mistake(wanted == End ? "its end" : $"'{wanted}'");
                }
                at++;
            }

            void Member(Dictionary<string, Json> members, int depth)
            {
                string key = Text();
                Expect(':');
                members[key] = Value(depth + 1);
            }

            void Sequence(char close, Action readOne)
            {
                at++;
                for (bool first = true; Peek() != close; first = false)
                {
                    if (!first)
                    {
                        Expect(',');
                    }
                    readOne();
                }
                at++;
            }

            string Text()
            {
                Expect('"');
                var content = new StringBuilder();
                for (char c = Next(); c != '"'; c = Next())
                {
                    content.Append(c == '\\' ? Escaped() : c);
                }
                return content.ToString();
            }

            char Escaped() => Next() switch
            {
                'b' => '\b',
                'f' => '\f',
                'n' => '\n',
                'r' => '\r',
                't' => '\t',
                'u' => (char)int.Parse(new string(new[] { Next(), Next(), Next(), Next() }), NumberStyles.AllowHexSpecifier, Invariant),
                char other => other,
            };

            char Next() => at < text.Length ? text[at++] : throw Mistake("the rest of a string");

            char Peek()
            {
                while (at < text.Length && char.IsWhiteSpace(text[at]))
                {
                    at++;
                }
                return at < text.Length ? text[at] : End;
            }

            FormatException Mistake(string wanted) => new FormatException($"The JSON should have {wanted} at character {at}.");
        }
    }
}
