// Rides a ferry, predicts it, and is moved to another match.
//
//     Crossing LOBBY HELPER_DIRECTORY
#nullable enable
using System;
using System.Collections.Generic;
using Tickhall;
using Tickhall.Game;
using static Check;

static class Crossing
{
    static void Main(string[] args)
    {
        using var client = new GameClient(new ClientOptions { HelperDirectory = args[1] });
        client.Configure(new ConfigureOptions { Addresses = { args[0] } });
        Await(client.PlayAsync(new PlayOptions()), client);
        Until("the passenger is there", () => client.Entities.Passenger.Own != null, client);
        foreach (bool predicted in new[] { true, false })
        {
            client.Input.Predict = predicted;
            Until($"Predicted is {predicted}", () => client.Entities.Ferry[0].Predicted == predicted, client);
            ThePassengerIsDrawnOnTheFerry(client);
        }
        AMoveClearsOneMatchAwayBeforeItShowsTheNext(client);
        ThePassengerIsDrawnOnTheFerry(client);
        Console.WriteLine("passed");
    }

    static void ThePassengerIsDrawnOnTheFerry(GameClient client)
    {
        FerryEntity ferry = client.Entities.Ferry[0];
        PassengerEntity passenger = client.Entities.Passenger.Own!;
        double goal = ferry.Global.Position.X + 0.5;
        Until("the ferry has sailed on", () =>
        {
            Vec3 at = passenger.Global.Position;
            Equal((passenger.Global.On, Math.Round(at.X - ferry.Global.Position.X, 2), at.Y), (ferry.Id, 0.0, 2.0), "the passenger's place");
            return at.X > goal;
        }, client);
    }

    // Both ferries have one id, so any other order breaks a game that keeps its objects by id.
    static void AMoveClearsOneMatchAwayBeforeItShowsTheNext(GameClient client)
    {
        var heard = new List<string>();
        client.Entities.Ferry.Spawned += ferry => heard.Add($"spawned {ferry.Id}");
        client.Entities.Ferry.Despawned += (ferry, reason) => heard.Add($"{reason} {ferry.Id}");
        client.OnMoved += _ => heard.Add("moved");
        client.Input.Leave = true;
        Until("the player has moved", () => heard.Contains("moved") && client.Entities.Passenger.Own != null, client);
        Equal(string.Join(", ", heard), "LeftMatch 1, spawned 1, moved", "the callbacks");
    }
}
