#nullable enable
using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Text;

namespace Tickhall
{
    // Reads and writes the parts of a record. Records are little-endian, as every CPU that the helper runs on is.
    // Nothing indexes a ReadOnlySpan, which the compiler cannot do against Mono's own library.
    static class Bytes
    {
        [ThreadStatic]
        static char[]? scratch;

        public static T Read<T>(ReadOnlySpan<byte> record, int at) where T : struct => MemoryMarshal.Read<T>(record.Slice(at));

        public static void Write<T>(Span<byte> record, int at, T value) where T : struct => MemoryMarshal.Cast<byte, T>(record.Slice(at))[0] = value;

        // Returns a value to read into. Given default itself, the compiler would object to the nulls that reading replaces.
        public static T Unread<T>() => default!;

        // Makes a string only if the text has changed.
        public static void ReadText(ReadOnlySpan<byte> record, int at, ref string text)
        {
            var bytes = record.Slice(at);
            bytes = bytes.Slice(0, bytes.IndexOf((byte)0));
            if (scratch == null || scratch.Length < bytes.Length)
            {
                scratch = new char[2 * bytes.Length];
            }
            var chars = scratch.AsSpan(0, bytes.IsEmpty ? 0 : Encoding.UTF8.GetChars(bytes, scratch));
            if (text == null || !chars.SequenceEqual(text.AsSpan()))
            {
                text = chars.ToString();
            }
        }

        // Writes as many whole characters as fit, into bytes that are zero.
        public static void WriteText(Span<byte> record, int at, int length, string? text)
        {
            var chars = text.AsSpan(0, Math.Min(text?.Length ?? 0, length));
            while (!chars.IsEmpty && (char.IsHighSurrogate(text![chars.Length - 1]) || Encoding.UTF8.GetByteCount(chars) > length))
            {
                chars = chars.Slice(0, chars.Length - 1);
            }
            if (!chars.IsEmpty)
            {
                Encoding.UTF8.GetBytes(chars, record.Slice(at, length));
            }
        }

        public static void Resize<T>(ref T[] array, int length)
        {
            if (array == null || array.Length != length)
            {
                array = new T[length];
            }
        }

        public static void Resize<T>(ref List<T> list, int count, int capacity)
        {
            list ??= new List<T>(capacity);
            while (list.Count > count)
            {
                list.RemoveAt(list.Count - 1);
            }
            while (list.Count < count)
            {
                list.Add(default!);
            }
        }
    }

    // Takes a frame apart, in the order of its parts.
    ref struct FrameReader
    {
        public ReadOnlySpan<byte> Rest;

        public FrameReader(ReadOnlySpan<byte> frame) => Rest = frame;

        public ReadOnlySpan<byte> Take(int size)
        {
            var part = Rest.Slice(0, size);
            Rest = Rest.Slice(size);
            return part;
        }

        public ReadOnlySpan<byte> Section(int recordSize) => Take(Bytes.Read<int>(Take(sizeof(int)), 0) * recordSize);
    }
}
