#nullable enable
using System;
using System.Collections.Concurrent;
using System.Collections.Generic;
using System.Runtime.ExceptionServices;
using System.Threading;
using System.Threading.Tasks;

namespace Tickhall
{
    /// <summary>
    /// One player, who is in at most one queue or match. Make a <c>Tickhall.Game.GameClient</c>, and call
    /// <see cref="Update"/> once a frame from then on: every event fires and every task completes inside that call.
    /// </summary>
    public abstract partial class Client : IDisposable
    {
        readonly object gate = new object();
        readonly Channel channel;
        readonly Dictionary<ulong, Waiting> waiting = new Dictionary<ulong, Waiting>();
        // A token may be cancelled on any thread, so Update does the work.
        readonly ConcurrentQueue<ulong> cancelled = new ConcurrentQueue<ulong>();
        Phase phase;
        Exception? callbackFailure;

        enum Phase { Between, Begun, Showing }

        sealed class Waiting
        {
            public readonly TaskCompletionSource<Json> Answer = new TaskCompletionSource<Json>();
            public CancellationToken Token;
            public CancellationTokenRegistration Registration;
        }

        private protected Client(ClientOptions? options) => channel = new Channel(options ?? new ClientOptions());

        /// <summary>What the last <see cref="Update"/> said, besides entities and events.</summary>
        public Frame Frame { get; private set; }

        /// <summary>Where the player stood at the last <see cref="Update"/>.</summary>
        public State State => Frame.State;

        /// <summary>How often the helper process has crashed and been started again.</summary>
        public int Restarts => channel.Restarts;

        /// <summary>
        /// Runs the ticks that are due with the present input, and brings the entities up to date. It never waits for
        /// the network. If a callback throws, the others still run, and this then throws the first exception.
        /// </summary>
        /// <param name="seconds">The real time since the last call.</param>
        /// <exception cref="TickhallException">The helper process keeps crashing, or cannot be started again.</exception>
        public void Update(double seconds)
        {
            BeginUpdate(seconds);
            EndUpdate();
        }

        /// <summary>
        /// The first half of <see cref="Update"/>. It sends the input, and the helper works on the frame while the engine
        /// does something else. Call <see cref="EndUpdate"/> later in the same frame, before drawing.
        /// </summary>
        public void BeginUpdate(double seconds)
        {
            if (!(seconds >= 0))
            {
                throw new ArgumentOutOfRangeException(nameof(seconds), seconds, "A frame takes no less than 0 seconds.");
            }
            lock (gate)
            {
                if (phase != Phase.Between)
                {
                    throw new InvalidOperationException("An update was begun within another: from a callback, from code that awaited the client, or with no EndUpdate.");
                }
                try
                {
                    while (cancelled.TryDequeue(out ulong id))
                    {
                        Call("cancel", Json.NewObject().With("id", id));
                    }
                    WriteInput(channel.Input);
                    channel.BeginUpdate(seconds);
                }
                catch (TickhallException failure)
                {
                    FailAll(failure);
                    throw;
                }
                phase = Phase.Begun;
            }
        }

        /// <summary>The second half of <see cref="Update"/>, in which the callbacks run. With no update begun, it does nothing.</summary>
        public void EndUpdate()
        {
            lock (gate)
            {
                if (phase != Phase.Begun)
                {
                    return;
                }
                phase = Phase.Showing;
                try
                {
                    Show(channel.EndUpdate());
                }
                catch (TickhallException failure)
                {
                    FailAll(failure);
                    throw;
                }
                finally
                {
                    phase = Phase.Between;
                }
                var thrown = callbackFailure;
                callbackFailure = null;
                if (thrown != null)
                {
                    ExceptionDispatchInfo.Capture(thrown).Throw();
                }
            }
        }

        /// <summary>Runs frames until a task is done, for a program that has no frame loop yet.</summary>
        public void Wait(Task task)
        {
            var clock = System.Diagnostics.Stopwatch.StartNew();
            for (double last = 0; !task.IsCompleted; Thread.Sleep(5))
            {
                double now = clock.Elapsed.TotalSeconds;
                Update(now - last);
                last = now;
            }
            task.GetAwaiter().GetResult();
        }

        /// <inheritdoc cref="Wait(Task)"/>
        public T Wait<T>(Task<T> task)
        {
            Wait((Task)task);
            return task.Result;
        }

        /// <summary>Returns one of the match's settings, or "".</summary>
        public string Setting(string name) => Call("setting", Json.NewObject().With("name", name))["value"]["value"].AsString();

        /// <summary>Gives the seat up, and ends the helper process. To keep the seat, call <see cref="Disconnect"/> first.</summary>
        public void Dispose() => Close(leave: true);

        /// <summary>
        /// Is <see cref="Dispose"/> for a program that is about to be reloaded. A client that is made with the result as
        /// its <see cref="ClientOptions.Memento"/> is the same player in the same seat. The result holds their secrets.
        /// </summary>
        public string Suspend()
        {
            Close(leave: false);
            return channel.Memento;
        }

        void Close(bool leave)
        {
            lock (gate)
            {
                channel.Close(leave);
                FailAll(new TickhallException(FailureKind.Canceled, "The client was disposed."));
            }
        }

        void Show(ReadOnlySpan<byte> packet)
        {
            var frame = new FrameReader(packet);
            Frame = Frame.Read(frame.Take(Frame.Size));
            ShowEntities(ref frame);
            channel.Collect(frame.Rest);
            while (channel.TryTake(out Json message))
            {
                Hear(message);
            }
        }

        void Hear(Json message)
        {
            string notice = message["notice"].AsString();
            ulong id = message["id"].AsUInt64();
            if (notice != "")
            {
                Guard(() => Notify(notice, message["value"]));
            }
            else if (waiting.Remove(id, out var call))
            {
                Settle(call, message["value"], TickhallException.Of(message));
            }
        }

        static void Settle(Waiting call, Json value, TickhallException? failure)
        {
            call.Registration.Dispose();
            if (failure == null)
            {
                call.Answer.SetResult(value);
            }
            else if (failure.Kind == FailureKind.Canceled)
            {
                call.Answer.TrySetCanceled(call.Token);
            }
            else
            {
                call.Answer.SetException(failure);
            }
        }

        void FailAll(TickhallException failure)
        {
            var calls = new List<Waiting>(waiting.Values);
            waiting.Clear();
            foreach (var call in calls)
            {
                Settle(call, Json.Null, failure);
            }
        }

        void Guard(Action callback)
        {
            try
            {
                callback();
            }
            catch (Exception thrown)
            {
                Report(thrown);
            }
        }

        internal void Report(Exception thrown) => callbackFailure ??= thrown;

        // Returns the answer, or a message which says that it is pending.
        Json Call(string name, Json args)
        {
            lock (gate)
            {
                Json message = channel.Call(name, args);
                return TickhallException.Of(message) is { } failure ? throw failure : message;
            }
        }

        internal Task<T> CallAsync<T>(string name, Json args, Func<Json, T> decode, CancellationToken token)
        {
            if (token.IsCancellationRequested)
            {
                return Task.FromCanceled<T>(token);
            }
            var call = new Waiting { Token = token };
            lock (gate)
            {
                try
                {
                    ulong id = Call(name, args)["id"].AsUInt64();
                    waiting.Add(id, call);
                    call.Registration = token.Register(() => cancelled.Enqueue(id));
                }
                catch (TickhallException failure)
                {
                    return Task.FromException<T>(failure);
                }
            }
            return Decode(call.Answer.Task, decode);
        }

        static async Task<T> Decode<T>(Task<Json> answer, Func<Json, T> decode) => decode(await answer);
    }
}
