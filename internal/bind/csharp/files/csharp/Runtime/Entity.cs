#nullable enable
using System;
using System.Collections;
using System.Collections.Generic;

namespace Tickhall
{
    /// <summary>Why an entity is no longer shown.</summary>
    public enum DespawnReason
    {
        /// <summary>It is no more.</summary>
        Destroyed,
        /// <summary>It may still exist, and come back as a new object.</summary>
        LeftView,
        /// <summary>It was a predicted spawn that the server did not make.</summary>
        Refused,
        /// <summary>The player has left its match, or the helper process has crashed and will show it afresh.</summary>
        LeftMatch,
    }

    /// <summary>An entity as it is to be drawn. One object stands for it from its spawn to its despawn.</summary>
    public abstract class Entity
    {
        internal long LastSeen;
        internal uint PreviousOwner;

        /// <summary>The entities of its class.</summary>
        public EntityList Class { get; internal set; } = null!;

        /// <summary>It never changes, and is never given out twice.</summary>
        public ulong Serial { get; private protected set; }

        /// <summary>What references hold. It changes once, when the server confirms a predicted spawn.</summary>
        public uint Id { get; private protected set; }

        /// <summary>A player's id, or 0 for the server.</summary>
        public uint Owner { get; private protected set; }

        /// <summary>This player owns it. Its internal state is zero otherwise.</summary>
        public bool Owned { get; private protected set; }

        /// <summary>It is shown ahead of the server, and not behind.</summary>
        public bool Predicted { get; private protected set; }

        /// <summary>The game's own object for it, such as a sprite.</summary>
        public object? Tag { get; set; }

        /// <summary>Where it is, if its class has a position. One in two dimensions lies on the ground, as (X, 0, Y).</summary>
        public virtual Vec3? Position => null;

        /// <summary>How it is turned, if its class has a rotation in three dimensions.</summary>
        public virtual Quat? Rotation => null;

        internal abstract void Read(ReadOnlySpan<byte> record, Contents contents);
    }

    /// <summary>The entities of a class.</summary>
    public abstract class EntityList
    {
        private protected EntityList(string name, int recordSize) => (Name, RecordSize) = (name, recordSize);

        /// <summary>The class's name in the game's rules.</summary>
        public string Name { get; }

        internal int RecordSize { get; }

        internal abstract void Read(ReadOnlySpan<byte> records, Contents contents, bool rearranged, List<Entity> arrived, List<Entity> gone, List<Entity> changedOwner);

        internal abstract Entity? FindAny(uint id);

        internal abstract void RaiseSpawned(Entity entity);

        internal abstract void RaiseOwnerChanged(Entity entity);

        internal abstract void RaiseDespawned(Entity entity, DespawnReason reason);
    }

    /// <summary>The entities of a class, by ascending id.</summary>
    public sealed class EntityList<T> : EntityList, IReadOnlyList<T> where T : Entity
    {
        // A constraint to new() would go through reflection.
        readonly Func<T> make;
        readonly Dictionary<ulong, T> bySerial = new Dictionary<ulong, T>();
        List<T> items = new List<T>();
        List<T> earlier = new List<T>();
        long arrangements;

        internal EntityList(string name, int recordSize, Func<T> make) : base(name, recordSize) => this.make = make;

        /// <summary>One was created or has come into view.</summary>
        public event Action<T>? Spawned;

        /// <summary>One has a new owner. The number is the former owner's.</summary>
        public event Action<T, uint>? OwnerChanged;

        /// <summary>One is no longer shown. It keeps its last values.</summary>
        public event Action<T, DespawnReason>? Despawned;

        /// <summary>How many are shown.</summary>
        public int Count => items.Count;

        /// <summary>The first that this player owns, or null.</summary>
        public T? Own => items.Find(entity => entity.Owned);

        /// <summary>One of them.</summary>
        public T this[int index] => items[index];

        /// <summary>Returns the one with an id, or null.</summary>
        public T? Find(uint id)
        {
            foreach (T entity in items)
            {
                if (entity.Id == id)
                {
                    return entity;
                }
            }
            return null;
        }

        /// <summary>Lets foreach run without garbage.</summary>
        public List<T>.Enumerator GetEnumerator() => items.GetEnumerator();

        IEnumerator<T> IEnumerable<T>.GetEnumerator() => GetEnumerator();

        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

        internal override void Read(ReadOnlySpan<byte> records, Contents contents, bool rearranged, List<Entity> arrived, List<Entity> gone, List<Entity> changedOwner)
        {
            // A helper that was started again knows nothing of the frame before.
            if (rearranged || records.Length != items.Count * RecordSize)
            {
                Arrange(records, arrived, gone);
            }
            for (int i = 0; i < items.Count; i++)
            {
                T entity = items[i];
                bool isNew = entity.Serial == 0;
                entity.PreviousOwner = entity.Owner;
                entity.Read(records.Slice(i * RecordSize, RecordSize), contents);
                if (!isNew && entity.Owner != entity.PreviousOwner)
                {
                    changedOwner.Add(entity);
                }
            }
        }

        void Arrange(ReadOnlySpan<byte> records, List<Entity> arrived, List<Entity> gone)
        {
            (items, earlier) = (earlier, items);
            arrangements++;
            for (int at = 0; at < records.Length; at += RecordSize)
            {
                ulong serial = Bytes.Read<ulong>(records, at);
                if (!bySerial.TryGetValue(serial, out T? entity))
                {
                    entity = make();
                    entity.Class = this;
                    bySerial.Add(serial, entity);
                    arrived.Add(entity);
                }
                entity.LastSeen = arrangements;
                items.Add(entity);
            }
            foreach (T entity in earlier)
            {
                if (entity.LastSeen != arrangements)
                {
                    bySerial.Remove(entity.Serial);
                    gone.Add(entity);
                }
            }
            earlier.Clear();
        }

        internal override Entity? FindAny(uint id) => Find(id);

        internal override void RaiseSpawned(Entity entity) => Spawned?.Invoke((T)entity);

        internal override void RaiseOwnerChanged(Entity entity) => OwnerChanged?.Invoke((T)entity, entity.PreviousOwner);

        internal override void RaiseDespawned(Entity entity, DespawnReason reason) => Despawned?.Invoke((T)entity, reason);
    }
}
