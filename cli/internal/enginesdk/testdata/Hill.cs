// Plays a scaffolded game, through the package's public names alone.
//
//     Hill dotnet|mono LOBBY HELPER_DIRECTORY
#nullable enable
using System;
using System.IO;
using System.Linq;
using System.Runtime.InteropServices;
using System.Threading;
using System.Threading.Tasks;
using Tickhall;
using Tickhall.Game;
using static Check;

static class Hill
{
    static string lobby = "", helpers = "";
    static int collections, caught;
    static volatile bool done;

    static void Main(string[] args)
    {
        (lobby, helpers) = (args[1], args[2]);
        bool mono = args[0] == "mono";
        var storm = new Thread(() => Storm(mono)) { IsBackground = true };
        storm.Start();
        // A match lasts a minute, so each of these gets its own.
        foreach (var check in new Action<GameClient>[] { mono ? PlaysOn : FollowsAHandOff, GetsTheSeatBackAfterACrash, GetsTheSeatBackAfterAReload })
        {
            using GameClient client = Seated();
            PlaysOn(client);
            check(client);
        }
        Until("every helper has ended", () => Helpers().Length == 0);
        AHelperEndsThoughItsSocketWasInherited();
        ABusyThreadPoolHoldsNothingUp();
        APartyPlaysTogether();
        BotsFillAMatch();
        AWordReachesTheHelper();
        ACancelledCallLeavesTheQueue();
        ANewPlayerReadsTheirRating();
        ARoomIsListedJoinedAndWatched(args[0]);
        if (mono)
        {
            using var inProcess = Seated(useLibrary: true);
            PlaysOn(inProcess);
        }
        done = true;
        storm.Join();
        Equal(collections > 10 && caught > 10, true, "the other thread has done its work");
        Console.WriteLine("passed");
    }

    // Both exceptions come from the CPU, as signals. Mono by itself aborts when a division by zero meets a collection.
    static void Storm(bool mono)
    {
        for (; !done; Thread.Sleep(10))
        {
            GC.Collect();
            collections++;
            try
            {
                string? nothing = done ? "" : null;
                _ = mono || collections % 2 == 0 ? nothing!.Length : collections / (done ? 1 : 0);
            }
            catch (Exception thrown) when (thrown is NullReferenceException || thrown is DivideByZeroException)
            {
                caught++;
            }
        }
    }

    static GameClient SignedIn(string name, bool useLibrary = false)
    {
        var client = new GameClient(new ClientOptions { HelperDirectory = helpers, UseLibrary = useLibrary, Log = Console.Error.WriteLine });
        client.Configure(new ConfigureOptions { Addresses = { lobby }, DisplayName = name });
        return client;
    }

    static GameClient Seated(bool useLibrary = false)
    {
        GameClient client = SignedIn("Zoë 真", useLibrary);
        Joined seat = client.Wait(client.PlayAsync(new PlayOptions { Queue = "solo" }));
        Equal((client.State, client.Frame.Self), (State.Playing, seat.Player), "the frame that brings the seat");
        Until("the player is on the roster", () => client.Entities.Player.Count == 1, client);
        Equal(client.Entities.Player[0].Global.Name, "Zoë 真", "the name");
        return client;
    }

    // The server takes a request, and the runner goes where it is steered.
    static void PlaysOn(GameClient client)
    {
        Until("there is a runner", () => client.State == State.Playing && client.Entities.Runner.Own != null, client);
        RunnerEntity runner = client.Entities.Runner.Own!;
        uint hue = (runner.Global.Hue + 1u) % 360;
        client.Wait(client.Requests.PaintAsync(new PaintRequest { Hue = hue }));
        double from = runner.Global.Position.X, towards = from > 0 ? -1 : 1;
        client.Input.Move = new Vec2(towards, 0);
        Until("the runner has run, in its new colour", () => (runner.Global.Position.X - from) * towards > 1 && runner.Global.Hue == hue, client);
        client.Input.Move = default;
    }

    static void FollowsAHandOff(GameClient client)
    {
        Stats before = client.Stats();
        RunnerEntity runner = client.Entities.Runner.Own!;
        Console.WriteLine("drain " + before.Address);
        Until("the match has moved", () => client.Stats().Handoffs > before.Handoffs, client);
        PlaysOn(client);
        Equal((client.Stats().MatchId, client.Entities.Runner.Own, client.Restarts), (before.MatchId, runner, 0), "after the hand-off");
    }

    static (string, uint, int) SeatOf(GameClient client)
    {
        Until("there is a runner", () => client.State == State.Playing && client.Entities.Runner.Own != null, client);
        return (client.Stats().MatchId, client.Entities.Runner.Own!.Id, client.Entities.Runner.Own.Global.Hue);
    }

    static void GetsTheSeatBackAfterACrash(GameClient client)
    {
        var before = SeatOf(client);
        DespawnReason? reason = null;
        client.Entities.Runner.Despawned += (_, why) => reason = why;
        Until("the earlier helper has ended", () => Helpers().Length == 1, client);
        CrashHelper();
        client.Update(0);
        Equal((SeatOf(client), client.Restarts, reason), (before, 1, DespawnReason.LeftMatch), "after the crash");
        PlaysOn(client);
    }

    static void GetsTheSeatBackAfterAReload(GameClient client)
    {
        var before = SeatOf(client);
        using var reloaded = new GameClient(new ClientOptions { HelperDirectory = helpers, Memento = client.Suspend() });
        Equal(SeatOf(reloaded), before, "after the reload");
        PlaysOn(reloaded);
    }

    // A second descriptor stands for the handle that a child process inherits on Windows.
    static void AHelperEndsThoughItsSocketWasInherited()
    {
        int[] copies;
        using (SignedIn("Ann"))
        {
            copies = Directory.GetFileSystemEntries("/proc/self/fd").Select(path => dup(int.Parse(Path.GetFileName(path)))).ToArray();
        }
        Until("the helper has ended", () => Helpers().Length == 0);
        Array.ForEach(copies, copy => close(copy));
    }

    [DllImport("libc")]
    static extern int dup(int descriptor);

    [DllImport("libc")]
    static extern int close(int descriptor);

    static void ABusyThreadPoolHoldsNothingUp()
    {
        ThreadPool.GetMaxThreads(out int workers, out int ports);
        Equal(ThreadPool.SetMaxThreads(Environment.ProcessorCount, ports), true, "limiting the pool");
        var release = new ManualResetEvent(false);
        for (int i = 0; i < 4 * Environment.ProcessorCount; i++)
        {
            ThreadPool.QueueUserWorkItem(_ => release.WaitOne());
        }
        using (GameClient client = Seated())
        {
            PlaysOn(client);
        }
        release.Set();
        ThreadPool.SetMaxThreads(workers, ports);
    }

    static void APartyPlaysTogether()
    {
        using GameClient ann = SignedIn("Ann"), bob = SignedIn("Bob");
        Party party = ann.Wait(ann.CreatePartyAsync());
        Equal(bob.Wait(bob.JoinPartyAsync(new JoinPartyOptions { Code = party.Code })).Members[0].DisplayName, "Ann", "the leader");
        Equal(bob.Wait(bob.OfferRolesAsync(new OfferRolesOptions { Roles = { "tank" } })).Members[1].Roles[0], "tank", "the member's offer");
        Task<Joined>? following = null;
        bob.OnParty += changed => following ??= changed.TicketId == "" ? null : bob.FollowTicketAsync(new FollowTicketOptions { TicketId = changed.TicketId });
        _ = bob.WatchPartyAsync();
        Joined seat = Await(ann.PlayAsync(new PlayOptions { Queue = "dungeon", Roles = { "tank", "healer" } }), ann, bob);
        Equal(seat.Role, "healer", "the leader's role");
        Until("the member hears of the ticket", () => following != null, ann, bob);
        Equal(Await(following!, ann, bob).MatchId, seat.MatchId, "the member's match");
        Until("each sees both runners", () => ann.Entities.Runner.Count + bob.Entities.Runner.Count == 4, ann, bob);
    }

    static void BotsFillAMatch()
    {
        using GameClient client = SignedIn("Di");
        Await(client.PlayAsync(new PlayOptions { Queue = "trio", Bots = true }), client);
        Until("there are three runners", () => client.Entities.Runner.Count == 3, client);
    }

    static void AWordReachesTheHelper()
    {
        using GameClient client = SignedIn("Wes");
        client.Wait(client.PlayAsync(new PlayOptions { Queue = "solo", Connection = { Transport = Transport.Websocket } }));
        Equal(client.Stats().Transport, Transport.Websocket, "the transport");
    }

    static void ANewPlayerReadsTheirRating()
    {
        using GameClient client = SignedIn("Dee");
        Leaderboard board = client.Wait(client.LeaderboardAsync(new LeaderboardOptions { Queue = "rated" }));
        Equal((board.Season, board.Own!.Rating, board.PlacementLeft), ("spring", 1500, 3u), "the leaderboard");
        Equal(client.Wait(client.HistoryAsync(new HistoryOptions())).Matches.Count, 0, "the history");
    }

    static void ARoomIsListedJoinedAndWatched(string host)
    {
        using GameClient owner = SignedIn("Eve"), friend = SignedIn("Fay"), spectator = SignedIn("Gus");
        var attributes = new System.Collections.Generic.Dictionary<string, string> { ["host"] = host };
        Joined made = owner.Wait(owner.PlayAsync(new PlayOptions { Queue = "tavern", Attributes = attributes, Room = new RoomChoice { Create = true } }));
        var listing = friend.RoomsAsync(new RoomsOptions { Queue = "tavern", Attributes = attributes });
        Await(listing, owner, friend);
        Equal((listing.Result.Rooms.Count, listing.Result.Rooms[0].Id), (1, made.RoomId), "the list");
        Await(friend.PlayAsync(new PlayOptions { Room = new RoomChoice { Code = made.Code } }), owner, friend);
        Await(spectator.SpectateAsync(new SpectateOptions { Id = made.RoomId }), owner, friend, spectator);
        Until("the spectator sees both", () => spectator.Entities.Runner.Count == 2, owner, friend, spectator);
    }

    static void ACancelledCallLeavesTheQueue()
    {
        using GameClient client = SignedIn("Cy");
        using var giveUp = new CancellationTokenSource();
        client.OnTicket += _ => giveUp.Cancel();
        Task queueing = client.PlayAsync(new PlayOptions { Queue = "crowd" }, giveUp.Token);
        Until("the call ends", () => queueing.IsCompleted, client);
        Equal((queueing.IsCanceled, client.State), (true, State.Idle), "after cancelling");
        Fails(() => client.Wait(client.PlayAsync(new PlayOptions { Queue = "nowhere" })), FailureKind.Refused, "nowhere");
        client.Wait(client.PlayAsync(new PlayOptions { Queue = "solo" }));
        PlaysOn(client);
    }
}
