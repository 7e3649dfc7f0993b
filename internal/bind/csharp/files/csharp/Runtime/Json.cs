#nullable enable
using System;
using System.Collections.Generic;
using System.Globalization;
using System.Text;

namespace Tickhall
{
    /// <summary>
    /// A piece of JSON, for the parts of a message that have no fixed form. .NET Standard has no parser of its own.
    /// What is missing or null reads as zero, and a number may be in quotes.
    /// </summary>
    public sealed partial class Json
    {
        static readonly CultureInfo Invariant = CultureInfo.InvariantCulture;

        // A string's content, or the literal of a number or a bool.
        readonly string? text;
        readonly bool quoted;
        readonly List<Json>? items;
        readonly Dictionary<string, Json>? members;

        Json(string? text, bool quoted = false) => (this.text, this.quoted) = (text, quoted);

        Json(List<Json> items) => this.items = items;

        Json(Dictionary<string, Json> members) => this.members = members;

        /// <summary>JSON's null.</summary>
        public static Json Null { get; } = new Json(text: null);

        /// <summary>It is null, or missing.</summary>
        public bool IsNull => text == null && items == null && members == null;

        /// <summary>A member of an object.</summary>
        public Json this[string key] => members != null && members.TryGetValue(key, out Json? member) ? member : Null;

        /// <summary>Returns a string, or the literal of a number or a bool.</summary>
        public string AsString() => text ?? "";

        /// <summary>Returns a bool.</summary>
        public bool AsBool() => text == "true";

        /// <summary>Returns a number.</summary>
        public double AsDouble() => double.Parse(text ?? "0", Invariant);

        /// <summary>Returns an array.</summary>
        public List<T> AsList<T>(Converter<Json, T> read) => items?.ConvertAll(read) ?? new List<T>();

        /// <summary>Returns an object.</summary>
        public Dictionary<string, T> AsMap<T>(Converter<Json, T> read)
        {
            var map = new Dictionary<string, T>();
            foreach (var member in members ?? new Dictionary<string, Json>())
            {
                map.Add(member.Key, read(member.Value));
            }
            return map;
        }

        /// <summary>Returns the JSON text.</summary>
        public override string ToString() => Write(new StringBuilder()).ToString();

        internal int AsInt32() => int.Parse(text ?? "0", Invariant);

        internal uint AsUInt32() => uint.Parse(text ?? "0", Invariant);

        internal long AsInt64() => long.Parse(text ?? "0", Invariant);

        internal ulong AsUInt64() => ulong.Parse(text ?? "0", Invariant);

        internal byte[] AsBytes() => Convert.FromBase64String(AsString());

        internal TimeSpan AsDuration() =>
            TimeSpan.FromTicks((long)(decimal.Parse((text ?? "0").TrimEnd('s'), Invariant) * TimeSpan.TicksPerSecond));

        internal DateTimeOffset AsTimestamp() => text == null ? DateTimeOffset.UnixEpoch : DateTimeOffset.Parse(text, Invariant);

        internal static Json NewObject() => new Json(new Dictionary<string, Json>());

        // Leaves null out, as protobuf tells that from zero.
        internal Json With(string key, Json? value)
        {
            if (value != null && !value.IsNull)
            {
                members![key] = value;
            }
            return this;
        }

        internal Json With(string key, string value) => With(key, Of(value));

        internal Json With(string key, ulong value) => With(key, Of(value));

        internal Json With(string key, bool value) => With(key, Of(value));

        internal static Json Of(string? value) => new Json(value, quoted: true);

        internal static Json Of(bool value) => new Json(value ? "true" : "false");

        internal static Json Of(long value) => new Json(value.ToString(Invariant));

        internal static Json Of(ulong value) => new Json(value.ToString(Invariant));

        internal static Json Of(double value) => new Json(value.ToString("R", Invariant), quoted: !double.IsFinite(value));

        internal static Json Of(byte[]? value) => Of(value == null ? null : Convert.ToBase64String(value));

        internal static Json Of(TimeSpan value) => Of(((decimal)value.Ticks / TimeSpan.TicksPerSecond).ToString(Invariant) + "s");

        internal static Json Of(DateTimeOffset value) => Of(value.UtcDateTime.ToString("O", Invariant));

        internal static Json Of<T>(List<T>? values, Converter<T, Json> write) => values == null ? Null : new Json(values.ConvertAll(write));

        internal static Json Of<T>(Dictionary<string, T>? values, Converter<T, Json> write)
        {
            Json map = NewObject();
            foreach (var pair in values ?? new Dictionary<string, T>())
            {
                map.members![pair.Key] = write(pair.Value);
            }
            return map;
        }

        StringBuilder Write(StringBuilder output)
        {
            string comma = "";
            if (items != null)
            {
                output.Append('[');
                foreach (Json item in items)
                {
                    item.Write(output.Append(comma));
                    comma = ",";
                }
                return output.Append(']');
            }
            if (members != null)
            {
                output.Append('{');
                foreach (var member in members)
                {
                    member.Value.Write(Quote(output.Append(comma), member.Key).Append(':'));
                    comma = ",";
                }
                return output.Append('}');
            }
            return quoted && text != null ? Quote(output, text) : output.Append(text ?? "null");
        }

        static StringBuilder Quote(StringBuilder output, string content)
        {
            output.Append('"');
            foreach (char c in content)
            {
                _ = c < ' ' || c == '"' || c == '\\' ? output.Append("\\u").Append(((int)c).ToString("x4", Invariant)) : output.Append(c);
            }
            return output.Append('"');
        }
    }
}
