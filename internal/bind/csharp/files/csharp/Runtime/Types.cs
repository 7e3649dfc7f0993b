#nullable enable
using System;

namespace Tickhall
{
    /// <summary>How a client reaches the game's Go code.</summary>
    public sealed class ClientOptions
    {
        /// <summary>The directory with the helper process's program. The default is that of this program.</summary>
        public string HelperDirectory { get; set; } = AppContext.BaseDirectory;

        /// <summary>
        /// Loads the game's C library in place of starting a helper process, for a platform that allows no child. It
        /// crashes .NET on Linux.
        /// </summary>
        public bool UseLibrary { get; set; }

        /// <summary>Is given each line that the helper logs, on another thread.</summary>
        public Action<string>? Log { get; set; }

        /// <summary>What <see cref="Client.Suspend"/> returned, or "".</summary>
        public string Memento { get; set; } = "";
    }

    /// <summary>Where a player stands. A call that joins needs Idle, Over or Lost.</summary>
    public enum State
    {
        /// <summary>In no queue or match.</summary>
        Idle,
        /// <summary>In a queue, or joining.</summary>
        Waiting,
        /// <summary>In a match.</summary>
        Playing,
        /// <summary>Prediction goes on while the client looks for the match.</summary>
        Reconnecting,
        /// <summary>The match has ended. Its last frame stays.</summary>
        Over,
        /// <summary>The seat is lost. The last frame stays.</summary>
        Lost,
    }

    /// <summary>Whose mistake a failure is.</summary>
    public enum FailureKind
    {
        /// <summary>The game's Go code has panicked.</summary>
        Internal,
        /// <summary>An argument is wrong.</summary>
        Invalid,
        /// <summary>The call does not fit the client's state.</summary>
        WrongState,
        /// <summary>The helper is from another version of the game than this code.</summary>
        WrongSchema,
        /// <summary>The lobby or the match said no.</summary>
        Refused,
        /// <summary>The lobby or the match is out of reach.</summary>
        Unavailable,
        /// <summary>The call was given up. Its task is cancelled.</summary>
        Canceled,
        /// <summary>The helper is missing, cannot be started or keeps crashing.</summary>
        Helper,
    }

    /// <summary>A failure, whose message names the cause and the remedy.</summary>
    public sealed class TickhallException : Exception
    {
        internal TickhallException(FailureKind kind, string message, uint code = 0) : base(message) => (Kind, Code) = (kind, code);

        /// <summary>Whose mistake it is.</summary>
        public FailureKind Kind { get; }

        /// <summary>The gRPC code of a refusal, or 0.</summary>
        public uint Code { get; }

        internal static TickhallException? Of(Json message)
        {
            Json error = message["error"];
            if (error.IsNull)
            {
                return null;
            }
            _ = Enum.TryParse(error["kind"].AsString(), ignoreCase: true, out FailureKind kind);
            return new TickhallException(kind, error["message"].AsString(), error["code"].AsUInt32());
        }
    }

    /// <summary>A point or a direction in two dimensions.</summary>
    public struct Vec2
    {
        /// <summary>A coordinate.</summary>
        public double X, Y;

        /// <summary>Makes one.</summary>
        public Vec2(double x, double y) => (X, Y) = (x, y);

        /// <inheritdoc/>
        public override string ToString() => FormattableString.Invariant($"({X}, {Y})");
    }

    /// <summary>A point or a direction in three dimensions.</summary>
    public struct Vec3
    {
        /// <summary>A coordinate.</summary>
        public double X, Y, Z;

        /// <summary>Makes one.</summary>
        public Vec3(double x, double y, double z) => (X, Y, Z) = (x, y, z);

        /// <inheritdoc/>
        public override string ToString() => FormattableString.Invariant($"({X}, {Y}, {Z})");
    }

    /// <summary>A rotation, as a unit quaternion.</summary>
    public struct Quat
    {
        /// <summary>A component. W is the real one.</summary>
        public double X, Y, Z, W;

        /// <summary>Makes one.</summary>
        public Quat(double x, double y, double z, double w) => (X, Y, Z, W) = (x, y, z, w);

        /// <inheritdoc/>
        public override string ToString() => FormattableString.Invariant($"({X}, {Y}, {Z}, {W})");
    }
}
