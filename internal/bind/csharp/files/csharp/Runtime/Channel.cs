#nullable enable
using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.IO;
using System.Text;

namespace Tickhall
{
    // Carries a request to the game's Go code, and its response back.
    interface ILink : IDisposable
    {
        // What the hello must show.
        string Secret { get; }

        // The request starts after room for its length. From either method, an IOException means a crash of the other end.
        void Send(byte[] request);

        // The buffer is replaced if it is too small.
        ArraySegment<byte> Receive(ref byte[] buffer);
    }

    // Speaks the bridge's protocol, and carries on with a new helper when one crashes.
    sealed class Channel
    {
        public const int LengthSize = 4;
        const int BodyStart = LengthSize + 1;
        const int MaxRequest = 1 << 20;
        const int MaxCrashes = 3;
        const double CrashWindowSeconds = 10;

        readonly ClientOptions options;
        readonly byte[] update = new byte[BodyStart + sizeof(double) + Build.InputSize];
        readonly SortedDictionary<ulong, Json> unanswered = new SortedDictionary<ulong, Json>();
        readonly Queue<Json> messages = new Queue<Json>();
        readonly Queue<double> crashes = new Queue<double>();
        readonly Stopwatch clock = Stopwatch.StartNew();
        // A callback may make a call while a frame is being read, so the two have a buffer each.
        byte[] frame = new byte[1 << 16];
        byte[] answer = new byte[1 << 12];
        ILink? link;
        TickhallException? failure;
        ulong lastId;
        // An update has been sent, and its frame is not received yet.
        bool frameDue;
        ArraySegment<byte> lastFrame;
        // A call has brought a memento since the helper wrote the last frame, whose own is then out of date.
        bool mementoIsNewer;

        public Channel(ClientOptions options)
        {
            this.options = options;
            Memento = options.Memento;
            update[LengthSize] = (byte)'U';
            Start();
        }

        public string Memento { get; private set; }

        public int Restarts { get; private set; }

        public Span<byte> Input => update.AsSpan(BodyStart + sizeof(double));

        ILink Link => link ?? throw (failure ?? (Exception)new ObjectDisposedException(nameof(Client)));

        public void BeginUpdate(double seconds)
        {
            Bytes.Write(update, BodyStart, seconds);
            mementoIsNewer = false;
            try
            {
                Link.Send(update);
            }
            catch (IOException crash)
            {
                Restart(crash);
                BeginUpdate(seconds);
            }
            frameDue = true;
        }

        public ReadOnlySpan<byte> EndUpdate()
        {
            AwaitFrame();
            return lastFrame;
        }

        public Json Call(string name, Json args)
        {
            AwaitFrame();
            Json call = Json.NewObject().With("id", ++lastId).With("call", name).With("args", args);
            Json message = NoteNewest(Parse(Exchange(Packet('C', call), ref answer)));
            if (message["pending"].AsBool())
            {
                unanswered.Add(lastId, call);
            }
            return message;
        }

        // Keeps the messages at a frame's end for TryTake.
        public void Collect(ReadOnlySpan<byte> text)
        {
            if (text.IsEmpty)
            {
                return;
            }
            foreach (Json message in Parse(text).AsList(Note))
            {
                messages.Enqueue(message);
            }
        }

        public bool TryTake(out Json message) => messages.TryDequeue(out message!);

        public void Close(bool leave)
        {
            try
            {
                if (link != null && frameDue)
                {
                    link.Receive(ref frame);
                }
                if (link != null && leave)
                {
                    Ask(link, Packet('C', Json.NewObject().With("call", "leave")));
                }
            }
            catch (IOException)
            {
                // The helper has crashed, and the seat lapses by itself.
            }
            Stop();
        }

        Json NoteNewest(Json message)
        {
            if (!message["memento"].IsNull)
            {
                (Memento, mementoIsNewer) = (message["memento"].AsString(), true);
            }
            return Note(message);
        }

        Json Note(Json message)
        {
            if (!message["memento"].IsNull && !mementoIsNewer)
            {
                Memento = message["memento"].AsString();
            }
            if (message["notice"].IsNull && !message["pending"].AsBool())
            {
                unanswered.Remove(message["id"].AsUInt64());
            }
            return message;
        }

        void AwaitFrame()
        {
            if (!frameDue)
            {
                return;
            }
            frameDue = false;
            try
            {
                lastFrame = Link.Receive(ref frame);
            }
            catch (IOException crash)
            {
                Restart(crash);
                lastFrame = Exchange(update, ref frame);
            }
        }

        ArraySegment<byte> Exchange(byte[] request, ref byte[] response)
        {
            while (true)
            {
                try
                {
                    Link.Send(request);
                    return Link.Receive(ref response);
                }
                catch (IOException crash)
                {
                    Restart(crash);
                }
            }
        }

        // Is Exchange for when a crash is not to be mended.
        Json Ask(ILink other, byte[] request)
        {
            other.Send(request);
            return Parse(other.Receive(ref answer));
        }

        void Restart(IOException crash)
        {
            Stop();
            double now = clock.Elapsed.TotalSeconds;
            crashes.Enqueue(now);
            while (now - crashes.Peek() > CrashWindowSeconds)
            {
                crashes.Dequeue();
            }
            if (crashes.Count >= MaxCrashes)
            {
                throw failure = new TickhallException(FailureKind.Helper, $"The helper process keeps crashing. {crash.Message}");
            }
            Restarts++;
            Start();
        }

        void Start()
        {
            try
            {
                link = options.UseLibrary ? new LibraryLink() : (ILink)Launch();
                Greet(link);
            }
            catch (Exception thrown) when (thrown is IOException || thrown is TickhallException)
            {
                Stop();
                throw failure = thrown as TickhallException ?? new TickhallException(FailureKind.Helper, thrown.Message);
            }
        }

        // A helper gives up on an engine that stalls while it starts, as in a debugger or on a starved machine. A lasting
        // fault shows again the second time.
        HelperLink Launch()
        {
            try
            {
                return new HelperLink(options);
            }
            catch (IOException first)
            {
                options.Log?.Invoke(first.Message + " Starting it once more.");
                return new HelperLink(options);
            }
        }

        void Greet(ILink fresh)
        {
            Json hello = Json.NewObject().With("secret", fresh.Secret).With("game", Build.Game).With("schema", Build.Schema).With("memento", Memento);
            if (TickhallException.Of(Ask(fresh, Packet('H', hello))) is { } refusal)
            {
                throw new TickhallException(refusal.Kind, $"Cannot use {fresh}: {refusal.Message}.");
            }
            foreach (Json call in new List<Json>(unanswered.Values))
            {
                Json message = NoteNewest(Ask(fresh, Packet('C', call.With("again", true))));
                if (!message["pending"].AsBool())
                {
                    messages.Enqueue(message);
                }
            }
        }

        void Stop()
        {
            link?.Dispose();
            link = null;
        }

        static byte[] Packet(char kind, Json body)
        {
            byte[] packet = Encoding.UTF8.GetBytes(new string('\0', LengthSize) + kind + body);
            if (packet.Length - LengthSize > MaxRequest)
            {
                throw new TickhallException(FailureKind.Invalid, $"A call holds at most {MaxRequest} bytes, not {packet.Length - LengthSize}; send less.");
            }
            return packet;
        }

        static Json Parse(ReadOnlySpan<byte> text) => Json.Parse(Encoding.UTF8.GetString(text));
    }
}
