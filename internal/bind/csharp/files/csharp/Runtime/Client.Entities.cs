#nullable enable
using System;
using System.Collections.Generic;

namespace Tickhall
{
    public abstract partial class Client
    {
        readonly List<Entity> arrived = new List<Entity>();
        readonly List<Entity> gone = new List<Entity>();
        readonly List<Entity> changedOwner = new List<Entity>();
        readonly Contents contents = new Contents();

        /// <summary>An entity of any class was created or has come into view. Every entity has this frame's values by then.</summary>
        public event Action<Entity>? Spawned;

        /// <summary>An entity of any class is no longer shown. This comes after the frame's events, or with LeftMatch before its spawns.</summary>
        public event Action<Entity, DespawnReason>? Despawned;

        /// <summary>The entities of each class. The last is the roster.</summary>
        public abstract IReadOnlyList<EntityList> Classes { get; }

        /// <summary>Returns the entity with an id, such as an event's source, or null if none is shown.</summary>
        public Entity? Find(uint id)
        {
            for (int i = 0; i < Classes.Count; i++)
            {
                if (Classes[i].FindAny(id) is { } entity)
                {
                    return entity;
                }
            }
            foreach (var entity in gone)
            {
                if (entity.Id == id)
                {
                    return entity;
                }
            }
            return null;
        }

        private protected abstract void WriteInput(Span<byte> record);

        private protected abstract void Fire(uint kind, uint source, ReadOnlySpan<byte> value);

        void ShowEntities(ref FrameReader frame)
        {
            // The records are read last, as they name items that come after them.
            var records = frame;
            for (int i = 0; i < Classes.Count; i++)
            {
                frame.Section(Classes[i].RecordSize);
            }
            var events = frame.Section(Build.EventSize);
            var despawns = frame.Section(Build.DespawnSize);
            if (Build.HasCollections)
            {
                contents.Read(ref frame);
            }
            for (int i = 0; i < Classes.Count; i++)
            {
                Classes[i].Read(records.Section(Classes[i].RecordSize), contents, Frame.Rearranged, arrived, gone, changedOwner);
            }
            AnnounceTheEndOfAMatch(despawns);
            foreach (var entity in arrived)
            {
                Announce(entity);
            }
            foreach (var entity in changedOwner)
            {
                AnnounceOwner(entity);
            }
            for (int at = 0; at < events.Length; at += Build.EventSize)
            {
                AnnounceEvent(events.Slice(at, Build.EventSize));
            }
            foreach (var entity in gone)
            {
                AnnounceEnd(entity, ReasonFor(entity, despawns));
            }
            arrived.Clear();
            changedOwner.Clear();
            gone.Clear();
        }

        // This comes before the spawns, as the next match gives out the same ids.
        void AnnounceTheEndOfAMatch(ReadOnlySpan<byte> despawns)
        {
            int kept = 0;
            for (int i = 0; i < gone.Count; i++)
            {
                if (ReasonFor(gone[i], despawns) == DespawnReason.LeftMatch)
                {
                    AnnounceEnd(gone[i], DespawnReason.LeftMatch);
                }
                else
                {
                    gone[kept++] = gone[i];
                }
            }
            gone.RemoveRange(kept, gone.Count - kept);
        }

        static DespawnReason ReasonFor(Entity entity, ReadOnlySpan<byte> despawns)
        {
            for (int at = 0; at < despawns.Length; at += Build.DespawnSize)
            {
                if (Bytes.Read<ulong>(despawns, at) == entity.Serial)
                {
                    return (DespawnReason)Bytes.Read<byte>(despawns, at + sizeof(ulong));
                }
            }
            return DespawnReason.LeftMatch;
        }

        // These four do not use Guard, whose closure would be garbage on every frame that has an event.
        void Announce(Entity entity)
        {
            try
            {
                Spawned?.Invoke(entity);
                entity.Class.RaiseSpawned(entity);
            }
            catch (Exception thrown)
            {
                Report(thrown);
            }
        }

        void AnnounceOwner(Entity entity)
        {
            try
            {
                entity.Class.RaiseOwnerChanged(entity);
            }
            catch (Exception thrown)
            {
                Report(thrown);
            }
        }

        void AnnounceEvent(ReadOnlySpan<byte> record)
        {
            try
            {
                Fire(Bytes.Read<uint>(record, 0), Bytes.Read<uint>(record, 4), record.Slice(8));
            }
            catch (Exception thrown)
            {
                Report(thrown);
            }
        }

        void AnnounceEnd(Entity entity, DespawnReason reason)
        {
            try
            {
                entity.Class.RaiseDespawned(entity, reason);
                Despawned?.Invoke(entity, reason);
            }
            catch (Exception thrown)
            {
                Report(thrown);
            }
        }
    }
}
