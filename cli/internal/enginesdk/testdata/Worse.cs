// Plays awkward.Worse, which has every kind of field and message.
//
//     Worse check|measure INVITE HELPER_DIRECTORY
#nullable enable
using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.Linq;
using System.Threading;
using Tickhall;
using Tickhall.Game;
using static Check;
// The SDK has a Client too.
using Client = Tickhall.Game.Client;

static class Worse
{
    const int Movers = 200;

    static void Main(string[] args)
    {
        using var client = new GameClient(new ClientOptions { HelperDirectory = args[2] });
        client.Wait(client.JoinInviteAsync(new JoinInviteOptions { Invite = args[1] }));
        Until("all are there", () => client.Entities.Player_.Own != null && client.Entities.Mover.Count == Movers, client);
        if (args[0] == "measure")
        {
            Measure(client);
            return;
        }
        LargeListsAndMapsFollowTheirChanges(client);
        RecordsArriveWhole(client);
        MessagesComeBackWhole(client);
        ACallFitsBetweenTheHalvesOfAnUpdate(client);
        ASteadyFrameMakesNoGarbage(client);
        Equal(ExtraFramesOfDelay(client, 1), 0, "frames of delay");
        ACallbackThatThrowsHarmsNoOther(client);
        JsonIsReadOnlySoDeep();
        ASilentHelperIsStartedAgain(client);
        AHelperThatKeepsCrashingIsGivenUp(client);
        Console.WriteLine("passed");
    }

    static void LargeListsAndMapsFollowTheirChanges(GameClient client)
    {
        Until("the list has arrived", () => client.Entities.Chest.Own is { } own && !own.Global.Ground.Pending, client);
        ChestEntity chest = client.Entities.Chest.Own!;
        var ground = chest.Global.Ground;
        var bags = chest.Global.Shelves.Bags;
        Equal((ground.Items.Count, ground.Items[250], ground.Items[19999]), (20000, 250, 19999 % 251), "the list");
        Equal((bags[0].Items.Count, bags[1].Items["меч"].Label, bags[1].Items["меч"].Pair[1]), (0, "é", -2), "the maps");
        Equal(string.Join(" ", chest.Internal.Seen.Items.Keys), "-3 4", "the set");
        client.Input.On = true;
        Until("the list has changed", () => chest.Global.Ground.Version != ground.Version, client);
        Equal((ground.Items[7], chest.Global.Ground.Items[7], bags[1].Items.Count, chest.Internal.Seen.Items.ContainsKey(0)), (7, 200, 0, true), "the edit");
        client.Input.On = false;
        Until("the input is off", () => !client.Entities.Player_.Own!.Global.Echo.On, client);
    }

    static void RecordsArriveWhole(GameClient client)
    {
        client.Input.Names[0] = "aéé"; // it has room for three bytes
        client.Input.Names[1] = "\U0001F600";
        client.Input.Grid[1][0] = -300;
        client.Input.On = true;
        PlayerEntity_ own = client.Entities.Player_.Own!;
        Until("the input is repeated", () => own.Global.Echo.On, client);
        Client state = own.Global;
        GameInput echo = state.Echo;
        Equal((echo.Names[0], echo.Names[1], echo.Grid[1][0], echo.Grid[0][1]), ("aé", "", -300, 0), "the input");
        Equal((own.Global.Client_, own.Global.ToString_, own.Global.Größe, own.Internal.Ammo), (-5, ulong.MaxValue, 1.5f, 7), "the numbers");
        string items = string.Join(" ", own.Global.Items.Select(item => $"{item.Label}:{item.Pair[0]}:{item.Pair[1]}"));
        Equal(items, $"é:{long.MinValue}:2 abcd:3:{long.MaxValue}", "the list");
        MoverEntity mover = client.Entities.Mover[9];
        Equal((mover.Global.Health, mover.Position!.Value, mover.Rotation!.Value), (9, mover.Global.Position, mover.Global.Rotation), "a mover");
        Equal((client.Situation().Kind, client.Stats().Transport), (SituationKind.Playing, Transport.Quic), "the words");
        Equal(client.Find(mover.Id), mover, "the entity with an id");
        Equal(client.Setting("movers"), "200", "the setting");
    }

    static void MessagesComeBackWhole(GameClient client)
    {
        const string text = "\"\\\n\0é\U0001F600";
        var spec = new TicketSpec { Queue = text, PingsMs = { [text] = uint.MaxValue }, MatchCode = "" };
        TicketSpec spec2 = client.Wait(client.Requests.EchoAsync(spec));
        Equal((spec2.Queue, spec2.PingsMs[text], spec2.MatchCode, spec2.PrivateMatch), (text, uint.MaxValue, "", null), "a message of the game's");

        var time = new DateTimeOffset(2001, 2, 3, 4, 5, 6, 7, TimeSpan.FromHours(2));
        var ticket = new Ticket
        {
            State = TicketState.Placing,
            CreateTime = time,
            Wait = new Wait { Reason = (WaitReason)99, SkillWindow = double.NegativeInfinity, Estimate = TimeSpan.FromMilliseconds(-1500) },
            Assignment = new Assignment { Epoch = ulong.MaxValue, CertificatePins = { new byte[] { 255, 254 } } },
        };
        Ticket back = client.Wait(client.Requests.EchoAsync_(ticket));
        Equal((back.State, back.CreateTime, back.ExpireTime), (TicketState.Placing, time, null), "a ticket");
        Equal((back.Wait!.Reason, back.Wait.SkillWindow, back.Wait.PingLimitMs, back.Wait.Estimate),
            ((WaitReason)99, double.NegativeInfinity, null, TimeSpan.FromSeconds(-1.5)), "its wait");
        Equal((back.Assignment!.Epoch, back.Assignment.CertificatePins[0][1]), (ulong.MaxValue, 254), "its assignment");

        const string any = "{\"a\":[1.5,true,null,\"x\",{}]}";
        Equal(client.Wait(client.Requests.AnyAsync(Json.Parse(any))).ToString(), any, "a message of no fixed form");
        Fails(() => client.Wait(client.Requests.GiveAsync(-1)), FailureKind.Refused, "nothing negative");
        Fails(() => client.Setting(new string('x', 1 << 20)), FailureKind.Invalid, "at most");
        Fails(() => client.Wait(client.HostAsync(new HostOptions())), FailureKind.WrongState, "already");
    }

    static void ACallFitsBetweenTheHalvesOfAnUpdate(GameClient client)
    {
        uint tick = client.Frame.PredictedTick;
        Until("a tick has run", () =>
        {
            client.BeginUpdate(1.0 / 60);
            Equal(client.Setting("movers"), "200", "the setting");
            client.EndUpdate();
            return client.Frame.PredictedTick > tick;
        });
        Equal(client.Entities.Mover.Count, Movers, "the movers");
    }

    static void ASteadyFrameMakesNoGarbage(GameClient client)
    {
        int beats = 0;
        double sum = 0;
        client.Events.Fire += (_, beat) => beats += beat.Label == "beat" && beat.Pair[1] == -1 ? 1 : 0;
        long Garbage(int moreBeats)
        {
            long before = GC.GetAllocatedBytesForCurrentThread();
            for (int enough = beats + moreBeats; beats < enough; Thread.Sleep(16))
            {
                client.Input.Move.Y = -client.Input.Move.Y;
                client.Update(1.0 / 60);
                foreach (MoverEntity mover in client.Entities.Mover)
                {
                    sum += mover.Position!.Value.X + client.Entities.Player_.Own!.Global.At.X;
                }
            }
            return GC.GetAllocatedBytesForCurrentThread() - before;
        }
        Garbage(3); // the first frames compile methods and make delegates
        Equal(Garbage(10), 0, "bytes of garbage");
    }

    // Counts the updates that run a tick with a new input and still show the old one.
    static int ExtraFramesOfDelay(GameClient client, double direction)
    {
        client.Input.Move.X = direction;
        int extra = 0;
        Until("the input shows", () =>
        {
            client.BeginUpdate(1.0 / 60);
            client.EndUpdate();
            bool shows = client.Entities.Player_.Own!.Global.Echo.Move.X == direction;
            extra += client.Frame.Ticks > 0 && !shows ? 1 : 0;
            return shows;
        });
        return extra;
    }

    static void ACallbackThatThrowsHarmsNoOther(GameClient client)
    {
        PlayerEntity_ own = client.Entities.Player_.Own!;
        uint formerOwner = 0;
        client.Entities.Player_.OwnerChanged += (_, former) => formerOwner = former;
        client.Wait(client.Requests.GiveAsync(1));
        Until("the entity is given away", () => formerOwner != 0, client);
        Equal((formerOwner, own.Owned, own.Internal.Ammo), (client.Frame.Self, false, 0), "an entity that was given away");

        var reasons = new List<DespawnReason>();
        client.Entities.Mover.Despawned += (_, why) =>
        {
            reasons.Add(why);
            throw new InvalidCastException("planted");
        };
        _ = client.Requests.GiveAsync(0);
        int thrown = 0;
        while (client.Entities.Mover.Count > 0)
        {
            try
            {
                Until("the crowd has gone", () => client.Entities.Mover.Count == 0, client);
            }
            catch (InvalidCastException)
            {
                thrown++;
            }
        }
        Equal((thrown > 0, reasons.Count(why => why == DespawnReason.Destroyed)), (true, Movers), "the despawns");
    }

    static void JsonIsReadOnlySoDeep()
    {
        static string Nested(int depth) => new string('[', depth) + "0" + new string(']', depth);
        Json.Parse(Nested(500));
        string refusal = "";
        try
        {
            Json.Parse(Nested(501));
        }
        catch (FormatException thrown)
        {
            refusal = thrown.Message;
        }
        Equal(refusal.Contains("500 levels"), true, "deeper JSON is refused");
    }

    static void ASilentHelperIsStartedAgain(GameClient client)
    {
        int silent = Helpers().Single(), restarts = client.Restarts;
        Process.Start("sh", $"-c \"kill -STOP {silent}\"").WaitForExit();
        Until("another helper plays", () => client.Restarts > restarts && client.State == Tickhall.State.Playing, client);
        Equal(Helpers().Contains(silent), false, "the silent helper still runs");
    }

    // On a slow machine the crashes are too far apart at first, and more are needed.
    static void AHelperThatKeepsCrashingIsGivenUp(GameClient client)
    {
        Fails(() => Until("the client gives up", () =>
        {
            CrashHelper();
            return false;
        }, client), FailureKind.Helper, "keeps crashing");
        Equal(client.Restarts >= 2, true, "it has outlasted two crashes");
    }

    static void Measure(GameClient client)
    {
        Costs(client, 0);
        List<double> whole = Costs(client, 0), halves = Costs(client, 4);
        int delay = Enumerable.Range(0, 100).Max(i => ExtraFramesOfDelay(client, i % 2 * 2 - 1));
        Console.WriteLine(FormattableString.Invariant($"{whole[whole.Count / 2]} {halves[halves.Count / 2]} {delay}"));
    }

    // Returns the sorted milliseconds that frames spend in the client, when the engine has other work between the halves.
    static List<double> Costs(GameClient client, int otherWorkMs)
    {
        var costs = new List<double>();
        var clock = Stopwatch.StartNew();
        double Now() => clock.Elapsed.TotalMilliseconds;
        for (double last = 0; costs.Count < 400;)
        {
            Thread.Sleep(TimeSpan.FromMilliseconds(Math.Max(0, (costs.Count + 1) * 1000 / 60.0 - Now())));
            double began = Now();
            client.BeginUpdate((began - last) / 1000);
            double sent = Now();
            while (Now() < sent + otherWorkMs)
            {
                Thread.SpinWait(10);
            }
            double resumed = Now();
            client.EndUpdate();
            costs.Add(sent - began + Now() - resumed);
            last = began;
        }
        costs.Sort();
        return costs;
    }
}
