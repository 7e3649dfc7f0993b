#nullable enable
using System;
using System.Collections.Generic;

namespace Tickhall
{
    /// <summary>A large list or a map in an entity's state.</summary>
    public struct Large<TItems> where TItems : class
    {
        /// <summary>All the items of one tick. They never change: a change brings another object.</summary>
        public TItems Items { get; internal set; }

        /// <summary>It is never 0, and changes with the items. Keep the one that was last drawn, to know when to draw again.</summary>
        public uint Version { get; private set; }

        /// <summary>The items that belong with the entity's other fields are on their way, and these are earlier ones.</summary>
        public bool Pending { get; private set; }

        // Returns whether the items have changed.
        internal bool ReadHead(ReadOnlySpan<byte> head)
        {
            uint earlier = Version;
            Version = Bytes.Read<uint>(head, 0);
            Pending = Bytes.Read<bool>(head, 8);
            return Version != earlier;
        }
    }

    // The items that are new in a frame, by version. Each entity keeps its own, so none is needed for longer.
    sealed class Contents
    {
        readonly Dictionary<uint, byte[]> byVersion = new Dictionary<uint, byte[]>();

        public void Read(ref FrameReader frame)
        {
            byVersion.Clear();
            for (int left = Bytes.Read<int>(frame.Take(sizeof(int)), 0); left > 0; left--)
            {
                uint version = Bytes.Read<uint>(frame.Take(sizeof(uint)), 0);
                byVersion[version] = frame.Section(1).ToArray();
            }
            frame.Section(sizeof(uint)); // the versions that are gone
        }

        public ReadOnlySpan<byte> Of(uint version) => byVersion[version];
    }
}
